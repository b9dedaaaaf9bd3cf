import type { Target } from '../../karmada/model.ts'
import { getIn, type JsonObject, textAt } from '../../kube/json.ts'
import { listAt } from '../../kube/objects.ts'
import { affinityMismatch, apisOf, type Cluster, fieldOf } from '../cluster.ts'
import type { Affinity, Placement, Toleration } from '../model.ts'

export interface Exclusion {
  /** In the scheduler's words, after "cluster(s)". Absent: it does not count the cluster among its reasons. */
  counted?: string
  reason: string
}

export interface FilterRequest {
  target: Target
  placement: Placement
  /** A cluster must be of one of these, if there are any. */
  affinities: Affinity[]
  release?: string
}

const tolerates = ({ key, operator, value = '', effect }: Toleration, taint: JsonObject): boolean =>
  (!effect || effect === taint.effect) &&
  (!key || key === taint.key) &&
  (operator === 'Exists' || ((operator ?? 'Equal') === 'Equal' && value === textAt(taint, 'value')))

/** Why the scheduler's filters leave the cluster out. One known by name alone is taken to have the API and no taint. */
export function exclusionOf(cluster: Cluster, request: FilterRequest): Exclusion | undefined {
  const { target, placement, affinities, release } = request
  const { object } = cluster
  if (getIn(object, ['metadata', 'deletionTimestamp'])) return { reason: 'it is being deleted' }

  const mismatches = affinities.map((affinity) => affinityMismatch(affinity, cluster, release))
  if (mismatches[0] && !mismatches.includes(undefined))
    return { counted: 'did not match the placement cluster affinity constraint', reason: mismatches[0] }

  if (object && !apisOf(object).has(`${target.apiVersion} ${target.kind}`)) {
    const reason = `its \`status.apiEnablements\` lacks ${target.kind} in ${target.apiVersion}`
    return { counted: 'did not have the API resource', reason }
  }

  const taint = listAt(object, 'spec', 'taints').find(
    (each) =>
      (each.effect === 'NoSchedule' || each.effect === 'NoExecute') &&
      !placement.clusterTolerations?.some((toleration) => tolerates(toleration, each)),
  )
  if (taint) {
    const name = `${textAt(taint, 'key')}${textAt(taint, 'value') && `=${taint.value}`}:${taint.effect}`
    return { counted: `had untolerated taint {${name}}`, reason: `its taint \`${name}\` is not tolerated` }
  }

  for (const { spreadByField: field = 'cluster' } of placement.spreadConstraints ?? []) {
    if (field === 'cluster' || fieldOf(cluster, field).length > 0) continue
    const counted = `did not have ${field === 'zone' ? 'zones' : field} property`
    return { counted, reason: `it has no ${field} to spread by` }
  }
  return undefined
}
