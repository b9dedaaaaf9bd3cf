import { dequal } from 'dequal'
import { getIn, type JsonObject } from '../../../kube/json.ts'
import { has } from '../../releases.ts'
import type { Results } from '../../types.ts'
import { generationAnnotation } from '../kinds.ts'
import {
  type Counts,
  nested,
  present,
  type RuleCall,
  RuleFailure,
  type Rules,
  reports,
  sums,
  typed,
} from './rule.ts'

/** The object's status as `type` prints it, which drops the fields that `type` lacks. */
export function reflected(object: JsonObject, type: string): JsonObject | null {
  const status = nested(object, 'status', 'map[string]interface{}')
  return status ? typed(status, type, 'the status') : null
}

/** The template with its status replaced. Karmada leaves it untouched when that would change nothing. */
export function aggregated({ kind, object }: RuleCall, status: object, type = `${kind}Status`): Results {
  typed(object, kind)
  const printed = typed(present(status), type)
  const unchanged = !object.status && dequal(printed, typed({}, type))
  return { aggregatedStatus: unchanged ? object : { ...object, status: printed } }
}

function templateGeneration(object: JsonObject): number {
  const text = getIn(object, ['metadata', 'annotations', generationAnnotation]) ?? ''
  if (typeof text === 'string' && /^[-+]?\d+$/.test(text)) return Number(text)
  throw new RuleFailure({
    message: `strconv.ParseInt: parsing ${JSON.stringify(text)}: invalid syntax`,
    hint: `Karmada's rule reads the annotation \`${generationAnnotation}\`, which it puts on every object that it sends to a member. This object has ${text ? 'no number there' : 'none'}.`,
    kind: 'no-generation-annotation',
  })
}

export interface Workload {
  metadata: { generation?: number }
  spec: { replicas?: number }
  status: Counts
}

export const countsOf = {
  Deployment: ['replicas', 'updatedReplicas', 'readyReplicas', 'availableReplicas', 'unavailableReplicas'],
  ReplicaSet: ['replicas', 'readyReplicas', 'availableReplicas'],
  StatefulSet: ['replicas', 'currentReplicas', 'updatedReplicas', 'readyReplicas', 'availableReplicas'],
  DaemonSet: [
    'desiredNumberScheduled',
    'currentNumberScheduled',
    'updatedNumberScheduled',
    'numberReady',
    'numberAvailable',
    'numberUnavailable',
    'numberMisscheduled',
  ],
}

/** The status rules of an `apps/v1` kind: its counts are summed, and its generations tracked. */
export function countedStatus(counts: readonly string[]): Rules {
  return {
    InterpretStatus({ kind, object, release }) {
      const status = reflected(object, `${kind}Status`)
      if (!status) return { status }
      const generations = has(release, 'tracksGenerations') && {
        generation: getIn(object, ['metadata', 'generation']),
        resourceTemplateGeneration: templateGeneration(object),
        // Karmada forgets it for this kind.
        observedGeneration: kind === 'StatefulSet' ? 0 : status.observedGeneration,
      }
      const picked = typed(present({ ...generations, ...sums([status], counts) }), `Wrapped${kind}Status`)
      return { status: Object.keys(picked).length === 0 && has(release, 'omitsEmptyCounts') ? null : picked }
    },

    AggregateStatus({ kind, object, items = [], release }) {
      const { metadata, status: before } = typed<Workload>(object, kind)
      const wanted = metadata.generation ?? 0
      const members = reports<Counts>(items, `Wrapped${kind}Status`)
      const isCurrent = ({
        observedGeneration = 0,
        generation = 0,
        resourceTemplateGeneration = 0,
      }: Counts): boolean =>
        observedGeneration >= generation &&
        resourceTemplateGeneration >= (kind === 'StatefulSet' ? generation : wanted)
      const observedGeneration = has(release, 'tracksGenerations')
        ? members.filter(isCurrent).length === items.length
          ? wanted
          : before.observedGeneration
        : members.length && wanted
      const status = typed(
        present({ ...before, ...sums(members, counts), observedGeneration }),
        `${kind}Status`,
      )
      return { aggregatedStatus: dequal(status, before) ? object : { ...object, status } }
    },
  }
}

/** The generation is observed, and no count of `atLeast` is below the one before it. `wanted` is `spec.replicas`. */
export const rolledOut =
  (...atLeast: string[]): Rules['InterpretHealth'] =>
  ({ kind, object }) => {
    const { metadata, spec, status } = typed<Workload>(object, kind)
    const counts = atLeast.map((name) => (name === 'wanted' ? spec.replicas : status[name]) ?? 0)
    return {
      healthy:
        status.observedGeneration === metadata.generation &&
        counts.every((count, index) => count >= (counts[index - 1] ?? count)),
    }
  }

const budgetCounts = ['disruptionsAllowed', 'currentHealthy', 'desiredHealthy', 'expectedPods']

export const disruptionBudget: Rules = {
  InterpretStatus: ({ kind, object }) => ({ status: reflected(object, `${kind}Status`) }),
  AggregateStatus({ kind, object, items }) {
    typed(object, kind)
    const members = reports<{ disruptedPods?: JsonObject }>(items, `${kind}Status`)
    const disruptedPods = Object.fromEntries(
      members.flatMap(({ clusterName, disruptedPods = {} }) =>
        Object.entries(disruptedPods).map(([pod, time]) => [`${clusterName}/${pod}`, time]),
      ),
    )
    const status = typed({ ...sums(members, budgetCounts), disruptedPods }, `${kind}Status`)
    return { aggregatedStatus: { ...object, status } }
  },
  InterpretHealth({ kind, object }) {
    const { currentHealthy = 0, desiredHealthy = 0 } = typed<Workload>(object, kind).status
    return { healthy: currentHealthy >= desiredHealthy }
  },
}

export const autoscaler: Rules = {
  InterpretStatus({ kind, object }) {
    const status = reflected(object, `${kind}Status`)
    return { status: status && { ...status, currentMetrics: null } }
  },
  AggregateStatus: (call) =>
    aggregated(call, sums(reports(call.items, `${call.kind}Status`), ['currentReplicas', 'desiredReplicas'])),
}
