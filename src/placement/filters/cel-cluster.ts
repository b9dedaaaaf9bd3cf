import type { Json, JsonObject } from '../../kube/json.ts'
import { formatQuantity, quantityFromJson } from '../../kube/quantity.ts'
import type { ManagedCluster } from '../model.ts'
import { readTime, writeTime } from '../time.ts'

const isEmpty = (value: unknown): boolean =>
  !value || (typeof value === 'object' && Object.keys(value).length === 0)

const withoutEmpty = (object: object): JsonObject =>
  Object.fromEntries(Object.entries(object).filter(([, value]) => !isEmpty(value)))

function canonicalQuantities(amounts: Record<string, Json> = {}): JsonObject {
  const entries = Object.entries(amounts).map(([name, amount]) => {
    const quantity = quantityFromJson(typeof amount === 'bigint' ? String(amount) : amount)
    return [name, 'error' in quantity ? amount : formatQuantity(quantity)]
  })
  return Object.fromEntries(entries)
}

/**
 * What `managedCluster` is in CEL: the cluster after a trip through its Go type, which drops empty
 * optional fields, always has a few others, and reprints quantities and times.
 */
export function celCluster({ metadata, spec = {}, status = {} }: ManagedCluster): JsonObject {
  const taints = spec.taints?.map((taint) => {
    const added = taint.timeAdded ? readTime(taint.timeAdded) : undefined
    return { ...withoutEmpty(taint), timeAdded: added === undefined ? null : writeTime(added) }
  })
  const amounts = {
    allocatable: canonicalQuantities(status.allocatable),
    capacity: canonicalQuantities(status.capacity),
  }
  return {
    apiVersion: 'cluster.open-cluster-management.io/v1',
    kind: 'ManagedCluster',
    metadata: withoutEmpty(metadata),
    spec: { hubAcceptsClient: false, ...withoutEmpty({ ...spec, taints }) },
    status: { conditions: null, version: {}, ...withoutEmpty({ ...status, ...amounts }) },
  }
}
