import type { Json, JsonObject, Path } from '../kube/json.ts'
import type { LabelSelector, SelectorRequirement } from '../kube/selector.ts'
import type { SourceDocument } from '../kube/source-document.ts'

// The parts of Karmada's policies that decide a manifest, as they are after admission.

export interface ResourceSelector {
  apiVersion: string
  kind: string
  namespace?: string
  name?: string
  labelSelector?: LabelSelector
}

export interface Affinity {
  labelSelector?: LabelSelector
  fieldSelector?: { matchExpressions?: SelectorRequirement[] }
  clusterNames?: string[]
  exclude?: string[]
}

export interface NamedAffinity extends Affinity {
  affinityName: string
  overflowAffinities?: NamedAffinity[]
}

export interface Toleration {
  key?: string
  operator?: string
  value?: string
  effect?: string
}

export interface SpreadConstraint {
  spreadByField?: 'cluster' | 'region' | 'zone' | 'provider'
  spreadByLabel?: string
  maxGroups?: number
  minGroups: number
}

export interface Placement {
  clusterAffinity?: Affinity
  clusterAffinities?: NamedAffinity[]
  clusterTolerations?: Toleration[]
  spreadConstraints?: SpreadConstraint[]
  replicaScheduling?: {
    replicaSchedulingType: 'Duplicated' | 'Divided'
    replicaDivisionPreference?: 'Aggregated' | 'Weighted'
    weightPreference?: {
      staticWeightList?: { targetCluster: Affinity; weight: number }[]
      dynamicWeight?: string
    }
  }
  workloadAffinity?: Partial<Record<'affinity' | 'antiAffinity', { groupByLabelKey: string }>>
}

export interface Failover {
  decisionConditions?: { tolerationSeconds: number }
  purgeMode: string
  gracePeriodSeconds?: number
  statePreservation?: { rules: { aliasLabelName: string }[] }
}

export interface PropagationSpec {
  resourceSelectors: ResourceSelector[]
  propagateDeps?: boolean
  placement: Placement
  priority: number
  preemption: string
  dependentOverrides?: string[]
  schedulerName: string
  failover?: { application?: Failover; cluster?: Failover }
  suspension?: { dispatching?: boolean; dispatchingOnClusters?: { clusterNames?: string[] } }
  schedulePriority?: { priorityClassName: string }
}

export type Operator = 'add' | 'remove' | 'replace'

export interface ImageOverrider {
  predicate?: { path: string }
  component: 'Registry' | 'Repository' | 'Tag'
  operator: Operator
  value?: string
}

export interface WordsOverrider {
  containerName: string
  operator: Operator
  value?: string[]
}

export interface MapOverrider {
  operator: Operator
  value: Record<string, string>
}

export interface FieldPatch {
  subPath: string
  operator: Operator
  value?: Json
}

export interface FieldOverrider {
  fieldPath: string
  json?: FieldPatch[]
  yaml?: FieldPatch[]
}

export interface Overriders {
  plaintext?: { path: string; operator: Operator; value?: Json }[]
  imageOverrider?: ImageOverrider[]
  commandOverrider?: WordsOverrider[]
  argsOverrider?: WordsOverrider[]
  labelsOverrider?: MapOverrider[]
  annotationsOverrider?: MapOverrider[]
  fieldOverrider?: FieldOverrider[]
}

export interface OverrideRule {
  targetCluster?: Affinity
  overriders?: Overriders
}

export interface OverrideSpec extends OverrideRule {
  resourceSelectors?: ResourceSelector[]
  overrideRules?: OverrideRule[]
}

/** Where an object was written. */
export interface Origin {
  path: string
  document: SourceDocument
}

export interface Policy<Spec = PropagationSpec | OverrideSpec> {
  /** `Kind/namespace/name`, or `Kind/name` for a cluster-wide one. */
  key: string
  name: string
  /** Empty for a cluster-wide one. */
  namespace: string
  spec: Spec
  origin: Origin
}

export type PropagationPolicy = Policy<PropagationSpec>
export type OverridePolicy = Policy<OverrideSpec>

/** A place in a policy. */
export interface PolicyPlace {
  policy: Policy
  path: Path
}

/** What the detector reads from a template. */
export type Workload = {
  replicas: number
  replicaRequirements: JsonObject | null
  components: JsonObject[] | null
}

export type Assignment = { name: string; replicas: number }

export const isWorkload = ({ replicas, replicaRequirements, components }: Workload): boolean =>
  replicas > 0 || replicaRequirements !== null || components !== null

export type Strategy = 'duplicated' | 'static' | 'dynamic' | 'aggregated'

export function strategyOf({ replicaScheduling }: Placement): Strategy {
  if (replicaScheduling?.replicaSchedulingType !== 'Divided') return 'duplicated'
  if (replicaScheduling.replicaDivisionPreference === 'Aggregated') return 'aggregated'
  return replicaScheduling.weightPreference?.dynamicWeight ? 'dynamic' : 'static'
}

export const dividesByRoom = (placement: Placement): boolean =>
  ['dynamic', 'aggregated'].includes(strategyOf(placement))

/** Thrown where the answer needs something that was not given. The message says what. */
export class CannotKnow extends Error {}
