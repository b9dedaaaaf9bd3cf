import type { Json } from '../kube/json.ts'
import type { LabelSelector } from '../kube/selector.ts'
import type { SourceDocument } from '../kube/source-document.ts'

export const GROUP = 'cluster.open-cluster-management.io'
export const CLUSTER_SET_LABEL: string = `${GROUP}/clusterset`
export const PLACEMENT_LABEL: string = `${GROUP}/placement`

// These types describe objects that have passed their schema and received its defaults.

export interface Metadata {
  name: string
  namespace: string
  labels?: Record<string, string>
  annotations?: Record<string, string>
  deletionTimestamp?: string
}

export interface ClusterSelector {
  labelSelector?: LabelSelector
  claimSelector?: LabelSelector
  celSelector?: { celExpressions?: string[] }
}

export interface Toleration {
  key?: string
  operator: string
  value?: string
  effect?: string
  tolerationSeconds?: number | bigint
}

export interface ScoreCoordinate {
  type: 'BuiltIn' | 'AddOn'
  builtIn?: string
  addOn?: { resourceName: string; scoreName: string }
}

export interface Placement {
  metadata: Metadata
  spec: {
    clusterSets?: string[]
    numberOfClusters?: number
    predicates?: { requiredClusterSelector?: ClusterSelector }[]
    tolerations?: Toleration[]
    prioritizerPolicy?: {
      mode: string
      configurations?: { scoreCoordinate: ScoreCoordinate; weight: number }[]
    }
    decisionStrategy?: { groupStrategy?: { decisionGroups?: { groupClusterSelector: ClusterSelector }[] } }
  }
}

export interface Taint {
  key: string
  value?: string
  effect: 'NoSelect' | 'PreferNoSelect' | 'NoSelectIfNew'
  timeAdded?: string | null
}

export interface ManagedCluster {
  metadata: Metadata
  spec?: { taints?: Taint[] }
  status?: {
    allocatable?: Record<string, Json>
    capacity?: Record<string, Json>
    clusterClaims?: { name?: string; value?: string }[]
  }
}

export interface AddOnPlacementScore {
  metadata: Metadata
  status?: { scores?: { name: string; value: number }[]; validUntil?: string }
}

export interface PlacementDecision {
  metadata: Metadata
  status?: { decisions: { clusterName: string }[] }
}

export interface ManagedClusterSet {
  metadata: Metadata
  spec: { clusterSelector: { selectorType: string; labelSelector?: LabelSelector } }
}

export interface Kinds {
  Placement: Placement
  ManagedCluster: ManagedCluster
  AddOnPlacementScore: AddOnPlacementScore
  PlacementDecision: PlacementDecision
  ManagedClusterSet: ManagedClusterSet
  ManagedClusterSetBinding: { metadata: Metadata; spec?: { clusterSet?: string } }
}

export type Kind = keyof Kinds

export type Stored<K extends Kind> = Kinds[K] & { source: SourceDocument }

/** What a hub would hold. Each kind is keyed by `namespace/name`, or by name alone if it has no namespace. */
export type Hub = { [K in Kind]: Map<string, Stored<K>> }

export const scoreResource = (
  hub: Hub,
  cluster: ManagedCluster,
  resourceName: string,
): AddOnPlacementScore | undefined => hub.AddOnPlacementScore.get(`${cluster.metadata.name}/${resourceName}`)
