import { compareBytes } from '../../kube/go-text.ts'
import { type Assignment, clustersOf, type Placement, type Workload } from './state.ts'

/** Webster's method. Karmada breaks the last tie by a hash of the template's uid; here the first name wins. */
export function divide(total: number, weights: [name: string, weight: number][]): Assignment[] {
  const sum = weights.reduce((all, [, weight]) => all + weight, 0)
  if (sum === 0)
    return weights.length > 0
      ? divide(
          total,
          weights.map(([name]) => [name, 1]),
        )
      : []
  // No share can be below this, which leaves about two turns for each cluster however large the total is.
  const atLeast = (weight: number): number =>
    Math.max(Math.floor((weight * (total - weights.length / 2)) / sum - 0.5), 0)
  const shares = weights
    .map(([name, weight]) => ({ name, weight, replicas: atLeast(weight) }))
    .sort((a, b) => compareBytes(a.name, b.name))
  const priority = ({ weight, replicas }: (typeof shares)[number]): number => weight / (2 * replicas + 1)
  for (let left = shares.reduce((rest, { replicas }) => rest - replicas, total); left > 0; left--) {
    const next = shares.reduce((best, share) =>
      (priority(share) - priority(best) || best.replicas - share.replicas) > 0 ? share : best,
    )
    next.replicas++
  }
  return shares.map(({ name, replicas }) => ({ name, replicas }))
}

/** The clusters that get a Work, sorted by name. Components are not divided. */
export function assign({ replicas, replicaRequirements }: Workload, placement: Placement): Assignment[] {
  const everywhere = (count: number): Assignment[] =>
    clustersOf(placement)
      .toSorted(compareBytes)
      .map((name) => ({ name, replicas: count }))
  if (replicas <= 0 && replicaRequirements === null) return everywhere(0)
  const shares =
    placement.type === 'Duplicated'
      ? everywhere(replicas)
      : divide(replicas, Object.entries(placement.weights))
  return shares.filter((share) => share.replicas > 0)
}
