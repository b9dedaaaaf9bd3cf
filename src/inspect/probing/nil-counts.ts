import type { Args, Run } from '../../karmada/types.ts'
import { getIn } from '../../kube/json.ts'
import type { Sighting } from '../check.ts'
import { withDefault } from '../source/edits.ts'
import { keyOf } from '../source/nodes.ts'
import { leadsTo } from '../source/origins.ts'
import { writesIn } from '../source/writes.ts'
import { changed, describePlace, representatives } from './inputs.ts'
import type { Lab } from './lab.ts'

/** Karmada's result cannot tell a nil count from 0, so this makes it -1 first. */
const MARKING = `
local answer = GetComponents
function GetComponents(obj)
  local components = answer(obj)
  for _, component in pairs(components or {}) do component.replicas = component.replicas or -1 end
  return components
end`

function uncounted({ results }: Run): number {
  const components = Array.isArray(results?.components) ? results.components : []
  return components.filter((component) => getIn(component, ['replicas']) === -1).length
}

/** Components whose count is nil when the field that it comes from is left out. */
export function* nilCounts(lab: Lab): Generator<Sighting> {
  const { source, given, kind, operation } = lab
  const countIn = (script: string, args: Args): number => uncounted(lab.runnerFor(script + MARKING)(args))
  const asked = (given.run.reads ?? []).map(({ input, path }) => ({ input, path, value: null }))

  for (const place of representatives(asked)) {
    const { input, path } = place
    const field = source.flow.counts.find(
      (count) => count.steps.length === path.length && leadsTo(count, path),
    )
    if (
      !field ||
      kind.slotOf(input, path)?.presence === 'always' ||
      !lab.isFirst('count', field.steps, given.lines)
    )
      continue
    const args = changed(given.args, input, path, undefined)
    const left = countIn(source.text, args)
    if (left === 0 || left <= countIn(source.text, changed(given.args, input, path, 1))) continue

    const { holder, field: name } = describePlace(operation, args, place)
    const { node, value } =
      writesIn(source).find(
        (write) =>
          keyOf(write.node) === 'replicas' &&
          write.value &&
          source.flow.fieldsOf(write.value).includes(field),
      ) ?? {}
    const trial = lab.probe(`${holder} without ${name}`, args)
    yield {
      range: source.rangeFor(value ?? node ?? [...field.reads][0]),
      message: `For ${trial.name}, a component's \`replicas\` is nil, which Karmada silently reads as 0.`,
      trial,
      fix: () =>
        value &&
        lab.firstSafeCure(
          [{ title: `Use 1 when ${source.textOf(value)} is nil`, edits: [withDefault(source, value, '1')] }],
          (_, script) => countIn(script, args) < left,
        ),
    }
  }
}
