import type { Args } from '../../karmada/types.ts'
import { formatPath, getIn, isObject, type Json, type JsonObject, type Path } from '../../kube/json.ts'
import type { Fix } from '../../text/diagnostic.ts'
import type { Check, Sighting } from '../check.ts'
import { stepsOf } from '../flow/shape.ts'
import type { Kind } from '../generate/kind.ts'
import { changed, placesBelow, representatives, rootOf } from '../probing/inputs.ts'
import type { Lab } from '../probing/lab.ts'
import { ifThen, layOut, replace } from '../source/edits.ts'
import { leadsTo } from '../source/origins.ts'
import { overwriteOf } from '../source/writes.ts'

/** The label with which Karmada's own rule for Deployments is asked to keep the count. */
const OPT_IN = 'resourcetemplate.karmada.io/retain-replicas'

/** The replica counts and container images in the desired object. */
function rolledOutPaths({ kind, given }: Lab): Path[] {
  const { InterpretReplica, InterpretComponent, ReviseReplica } = kind.sources
  const counts = [InterpretReplica, InterpretComponent, ReviseReplica].flatMap(
    (source) => source?.flow.counts ?? [],
  )
  const places = [...placesBelow(rootOf(given.args, 'desired'))].filter(({ path, value }) => {
    if (path[0] !== 'spec') return false
    if (typeof value === 'string') return path.at(-1) === 'image'
    const isCount = counts.some((count) => count.steps.length === path.length && leadsTo(count, path))
    return typeof value === 'number' && (isCount || path.join() === 'spec,replicas')
  })
  return representatives(places).map(({ path }) => path)
}

/**
 * The object without anything that could ask for the value to be kept: labels, annotations and all other settings.
 * `keepsFrame` leaves the maps and lists that a script may take for granted.
 */
function withoutSwitches(kind: Kind, object: JsonObject, kept: Path, keepsFrame: boolean): JsonObject {
  function strip(value: Json, path: Path): Json | undefined {
    const steps = stepsOf(path)
    const isOnTheWay = (length: number): boolean =>
      steps.slice(0, length).every((step, i) => step === stepsOf(kept)[i])
    if (path[0] === 'status') return typeof value === 'boolean' ? undefined : descend(value, path)
    if (path[0] === 'metadata') return path.length === 2 && isObject(value) ? {} : descend(value, path)
    if (isOnTheWay(path.length) || path.length === 1) return descend(value, path)
    if (typeof value === 'object')
      return keepsFrame && kind.root.at(steps).presence !== 'optional' ? descend(value, path) : undefined
    return path.at(-1) === 'name' && typeof path.at(-2) === 'number' ? value : undefined
  }
  function descend(value: Json, path: Path): Json {
    if (Array.isArray(value))
      return value.flatMap((item, index) => [strip(item, [...path, index]) ?? []].flat())
    if (!isObject(value)) return value
    const entries = Object.entries(value).map(([key, child]) => [key, strip(child, [...path, key])] as const)
    return Object.fromEntries(entries.filter((entry): entry is [string, Json] => entry[1] !== undefined))
  }
  return descend(object, []) as JsonObject
}

function* pinsOf(lab: Lab, path: Path): Generator<Sighting> {
  const { source, given, kind } = lab
  const { desired = {}, observed = {} } = given.args
  const held = getIn(observed, path)
  if (!held || typeof held === 'object') return
  const wishes =
    typeof held === 'number'
      ? [held + 2, held - 1].filter(Boolean)
      : [`${String(held).replace(/[:@][^/]*$/, '')}:next`]
  const bare = (keepsFrame: boolean): Args => ({
    desired: withoutSwitches(kind, desired, path, keepsFrame),
    observed: withoutSwitches(kind, observed, path, keepsFrame),
  })
  const args = lab.run(bare(false)).error ? bare(true) : bare(false)

  for (const wish of wishes) {
    const field = formatPath(path)
    const trial = lab.probe(`a template whose ${field} has changed`, changed(args, 'desired', path, wish))
    if (getIn(trial.run.results?.retained, path) !== held) continue
    const write = overwriteOf(source, path)
    const statement = write && source.statementOf(write.node)
    const optIn = (): Fix[] => {
      if (!statement || typeof held !== 'number') return []
      const condition = `(${source.parameterName(0)}.metadata.labels or {})["${OPT_IN}"] == "true"`
      const lines = ifThen(source, condition, source.textOf(statement))
      return [
        {
          title: 'Keep it only under the retain-replicas label',
          edits: [replace(statement, layOut(source, statement, lines))],
        },
      ]
    }
    yield {
      range: source.rangeFor(statement ?? source.returnOn(trial.run.returnLine)),
      message: `When the template changes \`${field}\` to \`${wish}\`, this puts the member's \`${held}\` back.`,
      trial,
      fix: () => lab.firstCure(optIn(), (run) => getIn(run(trial.args).results?.retained, path) === wish),
    }
    return
  }
}

export const retainPinsField: Check = {
  *probe(lab) {
    if (lab.operation !== 'Retain') return
    for (const path of rolledOutPaths(lab)) {
      if (lab.isFirst('pins', path, getIn(lab.given.args.observed, path))) yield* pinsOf(lab, path)
    }
  },
}
