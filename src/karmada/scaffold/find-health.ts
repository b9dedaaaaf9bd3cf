import type { Json } from '../../kube/json.ts'
import {
  child,
  childrenOf,
  descendants,
  type Field,
  hasGeneration,
  itemsOf,
  loopsIn,
  typeOf,
  wordsOf,
} from './fields.ts'
import type { ReplicaField } from './find-workload.ts'
import type { Resource } from './resource.ts'
import { isBadWord, isGoodWord, runsToCompletion, spelledLike, valuesMentioned } from './vocabulary.ts'

/** `sample`: chosen among the words that the input shows. `usual`: it shows no healthy one. */
type Source = 'certain' | 'sample' | 'usual'

export interface ConditionSignal {
  field: Field
  /** Each entry must have one of its types True. */
  required: string[][]
  forbidden: string[]
  source: Source
}

export interface PhaseSignal {
  field: Field
  good: Json[]
  bad: Json
  source: Source
}

export interface CountSignal {
  /** Keys of the status. */
  counts: string[]
  /** The replica field, or a key of the status. */
  wanted: ReplicaField | string
}

/** All that are present must hold. A list or map can be on the way to `conditions` or `phase` only if it is alone. */
export interface Health {
  conditions?: ConditionSignal
  phase?: PhaseSignal
  count?: CountSignal
}

const texts = (values: readonly Json[] = []): string[] => values.filter((value) => typeof value === 'string')

/** Types that speak for the whole object, best first. */
const summaryTypes = ['Ready', 'Available', 'Healthy', 'Established', 'Programmed', 'Active']
/** Types that say the latest spec was acted on. */
const syncTypes = ['Synced', 'Reconciled', 'Accepted', 'ResolvedRefs', 'Installed', 'Valid']
const finishedTypes = ['Succeeded', 'Complete', 'Completed', 'Finished']

function conditionTypes(field: Field, { printedConditions }: Resource): string[] {
  const type = child(itemsOf(field), 'type')
  // metav1.Condition's own description names Available as an example, for every kind.
  const descriptions = [field, type]
    .map(({ schema }) => schema?.description)
    .filter((text) => !text?.includes('CamelCase'))
  const mentioned = type.values.length > 0 ? [] : valuesMentioned(descriptions.join('\n'))
  const documented = mentioned.filter(
    (word) => wordsOf(word).length <= 2 && (isGoodWord(word) || isBadWord(word)),
  )
  return [
    ...new Set([...texts(type.values), ...printedConditions, ...texts(type.schema?.enum), ...documented]),
  ]
}

function conditionSignal(field: Field, resource: Resource): ConditionSignal {
  const types = conditionTypes(field, resource)
  const forbidden = types.filter((type) => isBadWord(type) && wordsOf(type).length <= 2).slice(0, 3)
  const signal = (required: string[][], source: Source = 'sample'): ConditionSignal => ({
    field,
    required,
    forbidden,
    source,
  })
  const summary = summaryTypes.find((type) => types.includes(type))
  const finished = finishedTypes.find((type) => types.includes(type))
  if (
    summary !== 'Ready' &&
    runsToCompletion(resource.target.kind) &&
    (finished || types.includes('Running'))
  ) {
    return signal([['Running', finished ?? 'Succeeded']])
  }
  const synced = syncTypes.filter((type) => types.includes(type))
  const each = (chosen: string[]): string[][] => chosen.slice(0, 4).map((type) => [type])
  if (summary) return signal(each([summary, ...synced]), summary === 'Ready' ? 'certain' : 'sample')
  const positive = types.filter(isGoodWord)
  const ofParts = positive.filter((type) => /(ready|healthy|available)$/i.test(type))
  if (ofParts.length > 0) return signal(each(ofParts))
  // A long list is a sequence of steps, which differs between runs; only its end says much.
  return signal(each(finished ? [finished] : positive.length > 3 ? positive.slice(-1) : positive))
}

const phaseKeys = [
  /^health$/,
  /^phase$/,
  /^state$/,
  /^(overall|current)?(status|state|phase)$/i,
  /(status|state|phase|^compliant)$/i,
]
const rankOf = ({ name }: Field): number => phaseKeys.findIndex((pattern) => pattern.test(name))

function phaseSignal(field: Field, kind: string): PhaseSignal {
  const allowed = texts(field.schema?.enum)
  const seen = [...allowed, ...texts(field.values)]
  const known = seen.length > 0 ? seen : valuesMentioned(field.schema?.description)
  const good = [...new Set(known.filter(isGoodWord))]
  const like = (...values: string[]): string[] => spelledLike(known[0] ?? 'Ready', values)
  const bad = known.find(isBadWord) ?? allowed.find((value) => !isGoodWord(value)) ?? like('Failed')[0] ?? ''
  if (good.length > 0 && allowed.length > 0) return { field, good, bad, source: 'certain' }
  const ofJobs = like('Running', 'Succeeded', 'Completed')
  const isJob = runsToCompletion(kind)
  if (good.length > 0)
    return { field, good: isJob ? [...new Set([...good, ...ofJobs])] : good, bad, source: 'sample' }
  const usual =
    field.name === 'health'
      ? like('Green', 'Healthy')
      : like('Ready', 'Running', 'Active', 'Healthy', 'Succeeded')
  return { field, good: isJob ? ofJobs : usual, bad, source: 'usual' }
}

function findPhases(fields: Field[], kind: string): PhaseSignal[] {
  const flags = fields
    .filter(
      (field) => typeOf(field) === 'boolean' && /^(ready|healthy|available|readyToUse)$/.test(field.name),
    )
    .map((field): PhaseSignal => ({ field, good: [true], bad: false, source: 'certain' }))
  const phases = fields
    .filter(
      (field) =>
        typeOf(field) === 'string' && rankOf(field) >= 0 && !/^(desired|previous|last)/.test(field.name),
    )
    .sort((a, b) => rankOf(a) - rankOf(b))
    .map((field) => phaseSignal(field, kind))
  return [...flags, ...phases]
}

function findCount(status: Field, replicas?: ReplicaField): CountSignal | undefined {
  const firstOf = (...keys: string[]): string | undefined =>
    keys.find((key) => typeOf(child(status, key)) === 'integer')
  const ready = firstOf(
    'readyReplicas',
    'availableReplicas',
    'readyInstances',
    'updatedReadyReplicas',
    'numberReady',
    'availableNodes',
    'currentHealthy',
  )
  const wanted =
    replicas ??
    firstOf(
      'desiredNumberScheduled',
      'desiredReplicas',
      'expectedNodes',
      'desiredHealthy',
      'expectedMachines',
      'replicas',
    )
  const updated = firstOf('updatedReplicas', 'updatedNumberScheduled')
  return ready && wanted ? { counts: updated ? [ready, updated] : [ready], wanted } : undefined
}

const isConditionList = (field: Field): boolean =>
  field.name === 'conditions' &&
  typeOf(field) === 'array' &&
  typeOf(child(itemsOf(field), 'type')) === 'string'

function healthAmong(fields: Field[], resource: Resource, count?: CountSignal): Health | undefined {
  const list = fields.find(isConditionList)
  const conditions = list && conditionSignal(list, resource)
  const [leading] = conditions?.required[0] ?? []
  if (leading === 'Ready') return { conditions }
  if (leading && summaryTypes.includes(leading)) return { conditions, count }

  const [phase] = findPhases(fields, resource.target.kind)
  if (phase && phase.source !== 'usual') {
    // Beside a phase, conditions still count if they are about its parts or alone tell its generation.
    const tellsGeneration =
      list && hasGeneration(list) && !fields.some(({ name }) => name === 'observedGeneration')
    const addsToPhase =
      leading && (/healthy$/i.test(leading) || (tellsGeneration && conditions?.required.length === 1))
    return { phase, count, conditions: addsToPhase ? conditions : undefined }
  }
  if (leading) return { conditions, count }
  if (count) return { count }
  if (phase) return { phase }
  if (conditions?.forbidden.length) return { conditions }
  // A CRD rarely says which types its conditions have.
  return conditions && list.values.length === 0
    ? { conditions: { ...conditions, required: [['Active', 'Available', 'Ready']], source: 'usual' } }
    : undefined
}

/** Looks at the top of the status first, then one object down, then into its lists and maps. */
export function findHealth(resource: Resource, replicas?: ReplicaField): Health | undefined {
  const top = childrenOf(resource.status)
  const holders = top
    .filter((field) => !isConditionList(field) && !/history|^last(?!Operation)|^previous/i.test(field.name))
    .flatMap((field) => descendants(field, ({ path }) => path.length === 2 && typeOf(field) !== 'string'))
    .filter((field) => typeOf(field) === 'object' && (field.path.length === 2 || loopsIn(field.path) === 1))
    .sort((a, b) => a.path.length - b.path.length)
  const found = healthAmong(top, resource, findCount(resource.status, replicas))
  if (found) return found
  const nested = holders.flatMap((holder) => healthAmong(childrenOf(holder), resource) ?? [])
  return nested.find(({ phase }) => phase?.source !== 'usual') ?? nested[0]
}
