import type { Json } from '../kube/json.ts'
import {
  child,
  childrenOf,
  descendants,
  type Field,
  hasGeneration,
  loopsIn,
  texts,
  typeOf,
} from './fields.ts'
import {
  type ConditionSignal,
  conditionSignal,
  isConditionList,
  type Source,
  summaryTypes,
} from './find-conditions.ts'
import type { ReplicaField } from './find-workload.ts'
import type { Resource } from './resource.ts'
import {
  isBadWord,
  isGoodWord,
  runsToCompletion,
  spelledLike,
  unnegated,
  valuesMentioned,
} from './vocabulary.ts'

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
  const good = [
    ...new Set([...known, ...(allowed.length > 0 ? [] : known.map(unnegated))].filter(isGoodWord)),
  ]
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
