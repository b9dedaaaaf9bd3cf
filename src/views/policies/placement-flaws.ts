import { countFieldOf } from '../../fleet/count-field.ts'
import { targetOf } from '../../karmada/target.ts'
import { isObject, type Json, type Path } from '../../kube/json.ts'
import { nativeScope } from '../../kube/native-kinds.ts'
import { type Policy, type PropagationPolicy, strategyOf } from '../../policy/model.ts'
import type { Outcome } from '../../policy/outcome.ts'
import type { Resources } from '../../policy/resources.ts'
import { isSpread } from '../../policy/scheduler/spread.ts'
import { nearest } from '../../text/nearest.ts'
import type { Flaw } from './finding.ts'

const PLACEMENT = ['spec', 'placement']
const SCHEDULING = [...PLACEMENT, 'replicaScheduling']
const MAX_NAMED_CLUSTERS = 3

/** Why the shares of a Divided template do not reach the members, if they do not. */
function whyUndivided({
  template,
  chain,
  workload,
  schedule,
}: Outcome): Pick<Flaw, 'message' | 'severity'> | undefined {
  const { kind } = template
  if (!workload || (schedule?.assigned.length ?? 0) < 2) return undefined
  if (workload.replicas > 0) {
    const message = `${kind} has no ReviseReplica, so the shares are never written and each cluster runs all ${workload.replicas} replicas.`
    return chain.sourceOf('ReviseReplica') === 'default' ? { message } : undefined
  }
  if (chain.sourceOf('InterpretReplica') !== 'default' || nativeScope(targetOf(template))) return undefined
  // A policy often takes a workload's companions along, which have nothing to divide.
  const hasCount = countFieldOf(template) || chain.sourceOf('ReviseReplica') !== 'default'
  const message = `${kind} has no InterpretReplica, so nothing is divided and each cluster gets the whole object.`
  return { message, severity: hasCount ? 'warning' : 'info' }
}

/** What keeps one template from going where its policy means it to. */
export function* placementFlaws(outcome: Outcome, { clusters }: Resources): Generator<Flaw> {
  const { claim, stopped, schedule, deliveries } = outcome
  if (claim.waiting && claim.unclaimed)
    yield {
      id: 'policy-stalled',
      severity: 'error',
      origin: claim.waiting.origin,
      path: ['spec', 'dependentOverrides'],
      message: claim.unclaimed,
    }
  if (!claim.policy) return
  const { origin, spec } = claim.policy
  if (stopped) yield { id: 'policy-stalled', origin, path: ['spec'], message: stopped }
  if (schedule?.unschedulable && clusters.length > 0) {
    const reasons = Object.entries(schedule.leftOut).map(([name, reason]) => `${name}: ${reason}.`)
    const message = [
      schedule.unschedulable.replace(/\.?$/, '.'),
      ...reasons.slice(0, MAX_NAMED_CLUSTERS),
    ].join(' ')
    yield { id: 'no-cluster-fits', severity: 'error', origin, path: PLACEMENT, message }
  }
  const undivided = strategyOf(spec.placement) !== 'duplicated' && whyUndivided(outcome)
  if (undivided) yield { id: 'not-divided', origin, path: SCHEDULING, ...undivided }
  for (const [name, { failure, applied }] of deliveries) {
    if (!failure || applied.length > 0) continue
    const message = `${name} gets no Work: ${failure.split('\n')[0]}`
    yield { id: 'policy-stalled', severity: 'error', origin, path: PLACEMENT, message }
  }
}

/** Fields that are admitted and then have no effect. */
export function* ignoredFields({ origin, spec: { placement } }: PropagationPolicy): Generator<Flaw> {
  const strategy = strategyOf(placement)
  const { staticWeightList, dynamicWeight } = placement.replicaScheduling?.weightPreference ?? {}
  if (placement.spreadConstraints && !isSpread(placement)) {
    const message = 'Under static or equal weights, Karmada ignores `minGroups` and `maxGroups`.'
    yield { id: 'policy-field-ignored', origin, path: [...PLACEMENT, 'spreadConstraints'], message }
  }
  if ((staticWeightList && strategy !== 'static') || (dynamicWeight && strategy !== 'dynamic')) {
    const cause = {
      duplicated: 'Duplicated',
      aggregated: 'Aggregated',
      dynamic: '`dynamicWeight`',
      static: '',
    }[strategy]
    const message = `Under ${cause}, Karmada ignores ${staticWeightList ? 'the static weights' : '`dynamicWeight`'}.`
    yield { id: 'policy-field-ignored', origin, path: [...SCHEDULING, 'weightPreference'], message }
  }
}

/** Karmada passes over a name that no cluster has. */
export function* unknownClusters({ origin, spec }: Policy, known: string[]): Generator<Flaw> {
  function* within(value: Json, path: Path): Generator<Flaw> {
    const isName = typeof value === 'string' && ['clusterNames', 'exclude'].includes(String(path.at(-2)))
    if (isName && !known.includes(value)) {
      const meant = nearest(value, known)
      const message = `No given Cluster is named \`${value}\`.${meant ? ` Did you mean \`${meant}\`?` : ''}`
      yield { id: 'unknown-cluster', origin, path, message }
    }
    const inner = Array.isArray(value) ? value.entries() : isObject(value) ? Object.entries(value) : []
    for (const [key, part] of inner) if (key !== 'overriders') yield* within(part, [...path, key])
  }
  yield* within(spec as Json, ['spec'])
}
