import type { Cluster } from '../../policy/cluster.ts'
import type { OverridePolicy, Placement } from '../../policy/model.ts'

/** What the policies say of one template. */
export interface Routing {
  placement: Placement
  /** The clusters that the scheduler can choose from. */
  candidates: readonly Cluster[]
  overrides: OverridePolicy[]
  propagateDeps: boolean
}

export type PlainPlacement =
  { type: 'Duplicated'; clusters: string[] } | { type: 'Divided'; weights: Record<string, number> }

export const namesIn = (plain: PlainPlacement): string[] =>
  plain.type === 'Duplicated' ? plain.clusters : Object.keys(plain.weights)

export function plainRouting(plain: PlainPlacement, propagateDeps: boolean): Routing {
  const staticWeightList = Object.entries(plain.type === 'Divided' ? plain.weights : {}).map(
    ([name, weight]) => ({
      targetCluster: { clusterNames: [name] },
      weight,
    }),
  )
  return {
    placement: {
      replicaScheduling: { replicaSchedulingType: plain.type, weightPreference: { staticWeightList } },
    },
    candidates: namesIn(plain).map((name) => ({ name })),
    overrides: [],
    propagateDeps,
  }
}

export const evenRouting = (names: string[]): Routing =>
  plainRouting({ type: 'Divided', weights: Object.fromEntries(names.map((name) => [name, 1])) }, true)
