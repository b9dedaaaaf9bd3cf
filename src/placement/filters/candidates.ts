import { compareBytes, goQuote } from '../../kube/go-text.ts'
import {
  formatRequirement,
  type LabelSelector,
  selectorError,
  unmetRequirement,
} from '../../kube/selector.ts'
import { Misconfiguration } from '../misconfiguration.ts'
import {
  CLUSTER_SET_LABEL,
  type Hub,
  type ManagedCluster,
  type ManagedClusterSet,
  type Placement,
} from '../model.ts'

/** Says why a cluster is left out, or nothing if it passes. */
export type Filter = (cluster: ManagedCluster) => string | undefined

function selectorOf({ metadata, spec }: ManagedClusterSet): LabelSelector | undefined {
  const { selectorType, labelSelector } = spec.clusterSelector
  return selectorType === 'LabelSelector'
    ? labelSelector
    : { matchLabels: { [CLUSTER_SET_LABEL]: metadata.name } }
}

function holds(set: ManagedClusterSet, cluster: ManagedCluster): boolean {
  const selector = selectorOf(set)
  return selector !== undefined && !unmetRequirement(selector, cluster.metadata.labels ?? {})
}

function whyNotIn(set: ManagedClusterSet, cluster: ManagedCluster): string {
  const selector = selectorOf(set)
  const unmet = selector && unmetRequirement(selector, cluster.metadata.labels ?? {})
  const cause = unmet ? `needs the label ${formatRequirement(unmet)}` : 'has no labelSelector and so is empty'
  return `Not in the set ${set.metadata.name}, which ${cause}.`
}

const beingDeleted: Filter = ({ metadata }) =>
  metadata.deletionTimestamp ? 'The cluster is being deleted.' : undefined

/** Without any word of sets, people mean the clusters that they pasted. A hub would pick none. */
export const takesAllClusters = (hub: Hub, { spec }: Placement): boolean =>
  hub.ManagedClusterSetBinding.size + hub.ManagedClusterSet.size === 0 && !spec.clusterSets?.length

/** Lets through the members of the sets that are bound to the Placement's namespace and that it asks for. */
export function setFilter(hub: Hub, placement: Placement): Filter {
  if (takesAllClusters(hub, placement)) return beingDeleted

  const {
    metadata: { namespace },
    spec,
  } = placement
  const sets = [...hub.ManagedClusterSet.values()].sort((a, b) =>
    compareBytes(a.metadata.name, b.metadata.name),
  )
  const isBound = (set: ManagedClusterSet): boolean =>
    hub.ManagedClusterSetBinding.has(`${namespace}/${set.metadata.name}`)
  const isAsked = (set: ManagedClusterSet): boolean =>
    !spec.clusterSets?.length || spec.clusterSets.includes(set.metadata.name)
  const eligible = sets.filter((set) => isBound(set) && isAsked(set))
  for (const set of eligible) {
    const error = selectorError(
      set.spec.clusterSelector.selectorType === 'LabelSelector' ? (selectorOf(set) ?? {}) : {},
    )
    if (!error) continue
    const message = `failed to get clusters from ClusterSet ${goQuote(set.metadata.name)}: ${error}`
    throw new Misconfiguration(message, set, ['spec', 'clusterSelector', 'labelSelector'])
  }

  return (cluster) => {
    if (eligible.some((set) => holds(set, cluster))) {
      return beingDeleted(cluster)
    }
    const homes = sets.filter((set) => holds(set, cluster))
    const home = homes.find(isAsked) ?? homes.find(isBound) ?? homes[0]
    if (home) {
      const fault = isBound(home)
        ? 'is not in spec.clusterSets'
        : `is not bound to the namespace ${namespace}`
      return `Its set ${home.metadata.name} ${fault}.`
    }
    const [first, second] = eligible
    if (!first)
      return `No set that the Placement may use both exists and is bound to the namespace ${namespace}.`
    return second
      ? `In none of the sets ${eligible.map((set) => set.metadata.name).join(', ')}.`
      : whyNotIn(first, cluster)
  }
}
