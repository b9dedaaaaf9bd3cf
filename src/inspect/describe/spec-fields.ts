// Which fields of the spec give the count, the requests and the dependencies, and which one takes a new count.
import { getIn, isSameJson, type Json, type Path, textAt } from '../../kube/json.ts'
import { formatSteps, stepsOf } from '../../resource/steps.ts'
import { groupBy } from '../../text/collections.ts'
import { listed } from '../../text/words.ts'
import { differences } from '../search/difference.ts'
import type { Trial } from '../search/input.ts'
import { literalOf } from '../source/nodes.ts'
import { type Effect, effectsOf, fieldName, podTemplateOf } from './effects.ts'
import { leavesOf } from './members.ts'
import type { Row, Script, Table } from './row.ts'

const MAX_FIELDS_NAMED = 6
const POD_PARTS = ['volumes', 'env', 'envFrom', 'initContainers', 'imagePullSecrets', 'serviceAccountName']
const PARTS: Record<string, string> = {
  replica: 'count',
  replicas: 'count',
  resourceRequest: 'requests',
  nodeClaim: 'node claim',
}

const listAt = ({ run }: Trial, key: string): Json[] => [run.results?.[key] ?? []].flat()

function sourceName(script: Script, { path, field }: Effect): string {
  const template = podTemplateOf(script, path)
  return template ? `the pod in ${fieldName(script, template)}` : field
}

/** "count", "requests", or "count of worker". A component whose name is not in the script stands for any. */
function partName({ source }: Script, { run }: Trial, path: Path): string | undefined {
  const keys = path.filter(
    (step) => typeof step === 'string' && !['requires', 'components', 'replicaRequirements'].includes(step),
  )
  if (keys.length === 0) return path[0] === 'components' ? 'components' : undefined
  const part = PARTS[String(keys[0])] ?? String(keys[0])
  if (path[0] !== 'components') return part
  const name = textAt(run.results, ...path.slice(0, 2), 'name')
  return `${part} of ${source.all('StringLiteral').some((node) => literalOf(node) === name) ? name : 'each component'}`
}

export function describeReplicas(script: Script): Table {
  const influences = effectsOf(script, 'desired').flatMap((effect) =>
    [...differences(effect.before.run.results, effect.after.run.results)].flatMap(({ path }) => {
      const part = partName(script, effect.before, path)
      return part ? { part, effect } : []
    }),
  )
  const rows = groupBy(influences, ({ part }) => part).map((same): Row => {
    const sources = [...new Set(same.map(({ effect }) => sourceName(script, effect)))]
    return {
      subject: same[0].part,
      does: `from ${listed(sources, MAX_FIELDS_NAMED)}`,
      shownBy: same[0].effect.after,
    }
  })

  const answers = script.trials.filter(({ run }) => run.results)
  const values = answers.flatMap((trial) =>
    leavesOf(trial.run.results ?? {}).map((path) => ({
      part: partName(script, trial, path),
      path,
      trial,
      value: getIn(trial.run.results, path),
    })),
  )
  const unexplained = values.filter(
    ({ part }) => part?.startsWith('count') && !rows.some(({ subject }) => subject === part),
  )
  const fixed = groupBy(unexplained, ({ part }) => part).map(([first, ...rest]): Row => {
    const isConstant = rest.every(({ value }) => isSameJson(value, first.value))
    return {
      subject: first.part ?? '',
      does: isConstant ? `always ${first.value}` : 'other',
      shownBy: first.trial,
    }
  })
  const unclear = fixed.filter(({ does }) => does === 'other').map(({ subject }) => `the ${subject}`)
  const message = `No field was found that gives ${listed(unclear)}.`
  return {
    rows: [...fixed, ...rows],
    notChecked: unclear.length > 0 ? [{ id: 'not-classified', message }] : [],
  }
}

export function describeRevision(script: Script): Table {
  const writes = script.distinct.flatMap((trial) => {
    const { args, run } = trial
    if (!run.results) return []
    const next = script.run({ ...trial, args: { ...args, replicas: (args.replicas ?? 0) + 4 } })
    return [...differences(run.results.revised, next.run.results?.revised ?? run.results.revised)].map(
      ({ path, before, after }) => ({
        subject: formatSteps(stepsOf(path)),
        does:
          before === args.replicas && after === next.args.replicas
            ? 'takes the count'
            : 'changes with the count',
        shownBy: trial,
      }),
    )
  })
  const rows = groupBy(writes, ({ subject }) => subject).map(
    (same) => same.find(({ does }) => does !== same[0].does && does.startsWith('changes')) ?? same[0],
  )
  return {
    rows,
    notChecked:
      rows.length > 0
        ? []
        : [{ id: 'not-classified', message: 'No field was seen to change with the count.' }],
  }
}

export function describeDependencies(script: Script): Table {
  const references = effectsOf(script, 'desired').flatMap((effect) => {
    const earlier = listAt(effect.before, 'dependencies')
    const isNamed = (each: Json): boolean =>
      JSON.stringify([getIn(each, ['name']), getIn(each, ['labelSelector'])]).includes(
        String(effect.value),
      ) && !earlier.some((old) => isSameJson(old, each))
    return listAt(effect.after, 'dependencies')
      .filter(isNamed)
      .map((each) => ({ effect, kind: textAt(each, 'kind') }))
  })
  const rows = groupBy(references, ({ effect }) => sourceName(script, effect)).map((same): Row => {
    const [{ effect }] = same
    const template = podTemplateOf(script, effect.path)
    if (template) {
      const parts = same.flatMap(({ effect: { path } }) =>
        path.slice(template.length + 1).filter((step) => POD_PARTS.includes(String(step))),
      )
      const isHandedToKube = script.source.calls('getPodDependencies').length > 0
      const detail = isHandedToKube ? undefined : `those in ${listed([...new Set(parts.map(String))])}`
      return {
        subject: fieldName(script, template),
        does: 'is a pod whose references are followed',
        detail,
        shownBy: effect.after,
      }
    }
    const kinds = [
      ...new Set(same.map(({ kind }) => (kind.startsWith('my-') ? 'object of the kind beside it' : kind))),
    ]
    return {
      subject: effect.field,
      does: `names ${kinds.map((kind) => `${/^[aeiou]/i.test(kind) ? 'an' : 'a'} ${kind}`).join(' or ')}`,
      shownBy: effect.after,
    }
  })
  const isUnexplained =
    rows.length === 0 && script.trials.some((trial) => listAt(trial, 'dependencies').length > 0)
  const message = 'The script gives dependencies, but no field was seen to name one.'
  return { rows, notChecked: isUnexplained ? [{ id: 'not-classified', message }] : [] }
}
