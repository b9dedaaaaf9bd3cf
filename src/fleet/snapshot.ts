import type { Operation } from '../karmada/operations.ts'
import { compareBytes } from '../kube/go-text.ts'
import type { Json, JsonObject } from '../kube/json.ts'
import { mapAt, withoutAt } from '../kube/objects.ts'
import { describeObject } from '../policy/dependencies.ts'
import { TEMPLATE_GENERATION, withoutBookkeeping } from '../policy/manifest.ts'
import type { Assignment, Workload } from '../policy/model.ts'
import { callsIn, failureOf, type Moment } from './control-plane/state.ts'

/** The settled state of a control plane and its members. */
export interface Snapshot {
  binding:
    | (Workload & {
        clusters: Assignment[]
        /** One item for each Work. */
        aggregatedStatus: {
          clusterName: string
          applied: boolean
          appliedMessage?: string
          health: string
          status: Json
        }[]
      })
    | null
  /** The object of each cluster that has one, without what differs from run to run. */
  members: Record<string, JsonObject>
  template: { generation: number | null; status: Json }
  /** `Kind/namespace/name` or `Kind/name`, for each cluster that has any. */
  dependencies: Record<string, string[]>
  /** The operations whose latest call failed, or whose result the control plane refused. */
  failing: { operation: Operation; cluster?: string; message: string; line?: number }[]
  /** Why the step before it changed nothing. */
  refused?: string
}

/** A member's object without server-set metadata, cluster IPs and Karmada's bookkeeping. */
function withoutIncidentals(object: JsonObject): JsonObject {
  const own = withoutBookkeeping(object, [TEMPLATE_GENERATION])
  const plain = withoutAt(own, ['metadata'], ['uid', 'creationTimestamp', 'resourceVersion'])
  const hasAddress = object.apiVersion === 'v1' && object.kind === 'Service'
  return hasAddress ? withoutAt(plain, ['spec'], ['clusterIP', 'clusterIPs']) : plain
}

export function snapshotOf(moment: Moment): Snapshot {
  const { binding, clusters, template, dependencies, refused } = moment
  const { generation } = mapAt(template, 'metadata')
  const followers = dependencies.objects.map(describeObject).sort(compareBytes)
  return {
    binding: binding
      ? {
          replicas: binding.replicas,
          replicaRequirements: binding.replicaRequirements,
          components: binding.components,
          clusters: binding.clusters,
          aggregatedStatus: binding.items.map((item) => ({
            applied: false,
            health: 'Unknown',
            status: null,
            ...item,
          })),
        }
      : null,
    members: Object.fromEntries(
      [...clusters].flatMap(([name, { object }]) => (object ? [[name, withoutIncidentals(object)]] : [])),
    ),
    template: {
      generation: typeof generation === 'number' ? generation : null,
      status: template.status ?? null,
    },
    dependencies: Object.fromEntries(
      followers.length > 0 ? dependencies.clusters.map((name) => [name, followers]) : [],
    ),
    failing: callsIn(moment).flatMap(({ call, cluster }) => {
      const message = failureOf(call)
      return message === undefined
        ? []
        : [{ operation: call.operation, cluster, message, line: call.error?.line }]
    }),
    refused,
  }
}
