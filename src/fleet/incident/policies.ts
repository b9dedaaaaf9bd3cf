import { targetOf } from '../../karmada/target.ts'
import { formatPath, type JsonObject, textAt } from '../../kube/json.ts'
import { labelsOf, listAt, mapAt } from '../../kube/objects.ts'
import { authorAt } from '../../policy/changes.ts'
import { claimOf } from '../../policy/claim.ts'
import { overridingFor } from '../../policy/member.ts'
import { CannotKnow, isWorkload, type Placement, strategyOf, type Workload } from '../../policy/model.ts'
import { type Schedule, schedule } from '../../policy/scheduler/schedule.ts'
import { fileAt, overrideSign, type Sign, unscheduledSign } from '../cause.ts'
import { detect } from '../control-plane/controllers.ts'
import { countFieldOf } from '../count-field.ts'
import type { Replay } from './replay.ts'

/** The scheduler's answer now, if the Clusters were given. */
function scheduleAgain(
  { resources, stored, controllers }: Replay,
  workload: Workload,
  placement: Placement,
): Schedule | undefined {
  const { clusters, hasClusters } = resources
  const { release } = controllers
  return hasClusters
    ? schedule({ target: targetOf(stored.template), workload, placement, clusters, release })
    : undefined
}

/** Without a binding, the policies may say why there is none. */
function* claimSigns(replay: Replay, template: JsonObject): Generator<Sign> {
  const { resources } = replay
  if (resources.propagation.length + resources.refused.length === 0) {
    const isClaimed = Object.keys(labelsOf(template)).some((key) =>
      key.includes('propagationpolicy.karmada.io/'),
    )
    const effect = 'It lacks the label that a policy puts on what it claims. Add the policies to see why.'
    if (textAt(template, 'metadata', 'uid') && !isClaimed)
      yield { kind: 'unclaimed', says: 'No policy has claimed it', effect }
    return
  }
  const { policy, unclaimed, others } = claimOf(template, resources)
  if (!policy) {
    const reasons = Object.entries(others).map(([key, reason]) => `${key}: ${reason}.`)
    yield {
      kind: 'unclaimed',
      says: 'No policy claims it',
      effect: [unclaimed, ...reasons.slice(0, 5)].join(' '),
    }
    return
  }
  const { workload } = detect(replay.controllers, template)
  const { unschedulable, leftOut } =
    (workload && scheduleAgain(replay, workload, policy.spec.placement)) ?? {}
  if (unschedulable)
    yield { ...unscheduledSign(unschedulable, leftOut), file: fileAt(policy.origin, ['spec', 'placement']) }
}

function* bindingSigns(
  replay: Replay,
  given: JsonObject,
  binding: NonNullable<Replay['stored']['binding']>,
): Generator<Sign> {
  const spec = mapAt(given, 'spec')
  const scheduled = listAt(given, 'status', 'conditions').find(({ type }) => type === 'Scheduled')
  const scheduler = textAt(spec, 'schedulerName') || 'default-scheduler'
  if (scheduled?.status === 'False') {
    const message = `The binding says: ${textAt(scheduled, 'message') || textAt(scheduled, 'reason')}`
    yield unscheduledSign(message, scheduleAgain(replay, binding, admittedPlacement(replay))?.leftOut)
  } else if (mapAt(spec, 'suspension').scheduling === true) {
    yield {
      kind: 'suspended',
      says: 'Scheduling is suspended',
      effect: 'The binding has `spec.suspension.scheduling`.',
    }
  } else if (binding.clusters.length === 0 && !scheduled && !spec.requiredBy) {
    yield {
      kind: 'not-scheduled',
      says: 'The binding has no cluster',
      effect: `The scheduler \`${scheduler}\` has not answered it.`,
    }
  } else if (binding.clusters.length === 0 && binding.replicas === 0 && binding.replicaRequirements) {
    replay.notes.add('It has 0 replicas and requirements, so Karmada removes it from every member.')
  }

  const { dispatching, dispatchingOnClusters } = mapAt(spec, 'suspension')
  for (const { name: cluster } of binding.clusters) {
    const held = mapAt(dispatchingOnClusters).clusterNames
    if (dispatching === true || (Array.isArray(held) && held.includes(cluster)))
      yield {
        kind: 'suspended',
        cluster,
        says: 'Dispatching is suspended',
        effect: 'The policy’s `suspension` keeps every change from the member.',
      }
  }

  const field = countFieldOf(replay.stored.template)
  if (
    field &&
    strategyOf(binding.placement) !== 'duplicated' &&
    !isWorkload(binding) &&
    binding.clusters.length > 1
  ) {
    const hasCount = replay.controllers.caller.chain.sourceOf('InterpretReplica') !== 'default'
    const why = hasCount
      ? 'InterpretReplica gave it none'
      : `No InterpretReplica was given for ${replay.stored.template.kind}`
    yield {
      kind: 'not-divided',
      says: 'The policy divides the replicas, but the binding has no count',
      effect: `${why}, so each of the ${binding.clusters.length} clusters gets the whole \`${formatPath(field)}\`. Dividing takes InterpretReplica and ReviseReplica.`,
    }
  }
}

/** A binding's copy of the placement has passed no schema here, so the claiming policy's is used. */
const admittedPlacement = ({ stored, resources }: Replay): Placement =>
  claimOf(stored.template, resources).policy?.spec.placement ?? {}

/** Whatever needs a Cluster that was not given is passed over with a note. */
function unlessUnknown(replay: Replay, work: () => void): void {
  try {
    work()
  } catch (error) {
    if (!(error instanceof CannotKnow)) throw error
    replay.notChecked.set('needs-clusters', `A policy was not followed: ${error.message}.`)
  }
}

/** The causes that lie in a policy or on the binding. */
export function replayPolicies(replay: Replay): void {
  const { evidence, stored, resources } = replay
  const { template, binding, works, members } = evidence
  unlessUnknown(replay, () => {
    if (binding && stored.binding) replay.signs.push(...bindingSigns(replay, binding, stored.binding))
    else if (template && works.size + members.size === 0) replay.signs.push(...claimSigns(replay, template))
  })
  for (const {
    key,
    origin,
    faults: [fault],
  } of resources.refused) {
    const selectors = listAt(origin.document.value, 'spec', 'resourceSelectors')
    if (selectors.length > 0 && !selectors.some(({ kind }) => kind === stored.template.kind)) continue
    replay.signs.push({
      kind: 'policy-refused',
      says: `${key} is refused`,
      effect: fault?.summary,
      file: fileAt(origin, fault?.path ?? []),
    })
  }
}

/** `revised` has the cluster's share. The given policies are applied to it; without any, the Work shows what they did. */
export function replayOverrides(replay: Replay, revised: JsonObject, name: string, share: number): void {
  const { overrides, clusters } = replay.resources
  unlessUnknown(replay, () => {
    const cluster = clusters.find((each) => each.name === name) ?? { name }
    const overridden = overridingFor(overrides, replay.controllers.release)(revised, cluster)
    replay.signs.push(...overrideSign(overridden, name))
    const work = replay.stored.works.get(name)
    const manifest =
      overridden.applied.length > 0 ? overridden.object : work?.isOverridden ? work.manifest : undefined
    const runs = replay.replicasOf(manifest) ?? share
    if (runs === share || replay.replicasOf(revised) !== share) return
    const place = overridden.applied.findLast(({ before }) => replay.replicasOf(before) !== runs)?.override
    replay.signs.push({
      kind: 'wrong-count',
      cluster: name,
      says: `${place ? authorAt(place).name : 'An override policy'} overrules the assigned count`,
      effect: `${name} is assigned ${share}, and its manifest has ${runs}. The scheduler never learns of that.`,
      file: place && fileAt(place.policy.origin, place.path),
    })
  })
}
