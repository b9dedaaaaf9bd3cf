import { addStructs, listEntryType, mapValueType, structOf } from '../../karmada/go-types/types.ts'
import type { Schema } from '../../kube/schema.ts'

const affinity =
  'labelSelector:LabelSelector fieldSelector:FieldSelector clusterNames:[]string exclude:[]string'
const patch = 'subPath! operator! value:*any'

/** The Go types of the policies, in the notation of karmada/go-types/types.ts. The webhooks decode into these. */
addStructs({
  PropagationPolicy: 'apiVersion kind metadata:any spec!:PropagationSpec',
  PropagationSpec: `resourceSelectors!:[]ResourceSelector association:bool propagateDeps:bool placement:Placement
    priority:*int32 preemption dependentOverrides:[]string schedulerName failover:FailoverBehavior conflictResolution
    activationPreference suspension:Suspension preserveResourcesOnDeletion:*bool schedulePriority:SchedulePriority`,
  ResourceSelector: 'apiVersion! kind! namespace name labelSelector:LabelSelector',
  Placement: `clusterAffinity:ClusterAffinity clusterAffinities:[]ClusterAffinityTerm clusterTolerations:[]Toleration
    spreadConstraints:[]SpreadConstraint replicaScheduling:ReplicaSchedulingStrategy workloadAffinity:WorkloadAffinity`,
  ClusterAffinity: affinity,
  ClusterAffinityTerm: `affinityName! ${affinity} overflowAffinities:[]OverflowClusterAffinity`,
  OverflowClusterAffinity: `affinityName! ${affinity}`,
  FieldSelector: 'matchExpressions:[]NodeSelectorRequirement',
  SpreadConstraint: 'spreadByField spreadByLabel maxGroups:int64 minGroups:int64',
  ReplicaSchedulingStrategy:
    'replicaSchedulingType replicaDivisionPreference weightPreference:ClusterPreferences',
  ClusterPreferences: 'staticWeightList:[]StaticClusterWeight dynamicWeight',
  StaticClusterWeight: 'targetCluster!:ClusterAffinity weight!:int64',
  WorkloadAffinity: 'affinity:WorkloadAffinityTerm antiAffinity:WorkloadAffinityTerm',
  WorkloadAffinityTerm: 'groupByLabelKey!',
  FailoverBehavior: 'application:ApplicationFailoverBehavior cluster:ClusterFailoverBehavior',
  ApplicationFailoverBehavior:
    'decisionConditions!:DecisionConditions purgeMode gracePeriodSeconds:*int32 statePreservation:StatePreservation',
  ClusterFailoverBehavior: 'purgeMode statePreservation:StatePreservation',
  DecisionConditions: 'tolerationSeconds:*int32',
  StatePreservation: 'rules!:[]StatePreservationRule',
  StatePreservationRule: 'aliasLabelName! jsonPath!',
  Suspension: 'dispatching:*bool dispatchingOnClusters:SuspendClusters',
  SuspendClusters: 'clusterNames:[]string',
  SchedulePriority: 'priorityClassSource! priorityClassName!',

  OverridePolicy: 'apiVersion kind metadata:any spec!:OverrideSpec',
  OverrideSpec:
    'resourceSelectors:[]ResourceSelector overrideRules:[]RuleWithCluster targetCluster:ClusterAffinity overriders:Overriders',
  RuleWithCluster: 'targetCluster:ClusterAffinity overriders!:Overriders',
  Overriders: `plaintext:[]PlaintextOverrider imageOverrider:[]ImageOverrider commandOverrider:[]CommandArgsOverrider
    argsOverrider:[]CommandArgsOverrider labelsOverrider:[]LabelAnnotationOverrider
    annotationsOverrider:[]LabelAnnotationOverrider fieldOverrider:[]FieldOverrider`,
  PlaintextOverrider: 'path! operator! value:*any',
  ImageOverrider: 'predicate:ImagePredicate component! operator! value',
  ImagePredicate: 'path!',
  CommandArgsOverrider: 'containerName! operator! value:[]string',
  LabelAnnotationOverrider: 'operator! value!:map[string]string',
  FieldOverrider: 'fieldPath! json:[]JSONPatchOperation yaml:[]YAMLPatchOperation',
  JSONPatchOperation: patch,
  YAMLPatchOperation: patch,
})

const oneOf = (...values: string[]): Schema => ({ enum: values })
const operator = oneOf('add', 'remove', 'replace')

/** What the CRDs ask beyond the types, by a field's name or by `Type.field`. */
const constraints: Record<string, Schema> = {
  'PropagationSpec.resourceSelectors': { minItems: 1 },
  priority: { default: 0 },
  preemption: { ...oneOf('Always', 'Never'), default: 'Never' },
  schedulerName: { default: 'default-scheduler' },
  conflictResolution: { ...oneOf('Abort', 'Overwrite'), default: 'Abort' },
  activationPreference: oneOf('Lazy'),
  affinityName: { minLength: 1, maxLength: 32 },
  spreadByField: oneOf('cluster', 'region', 'zone', 'provider'),
  replicaSchedulingType: { ...oneOf('Duplicated', 'Divided'), default: 'Divided' },
  replicaDivisionPreference: oneOf('Aggregated', 'Weighted'),
  dynamicWeight: oneOf('AvailableReplicas'),
  weight: { minimum: 1 },
  'ApplicationFailoverBehavior.purgeMode': {
    ...oneOf('Directly', 'Gracefully', 'Never'),
    default: 'Gracefully',
  },
  'ClusterFailoverBehavior.purgeMode': { ...oneOf('Directly', 'Gracefully'), default: 'Gracefully' },
  'DecisionConditions.tolerationSeconds': { default: 300 },
  priorityClassSource: oneOf('KubePriorityClass'),
  component: oneOf('Registry', 'Repository', 'Tag'),
  'PlaintextOverrider.operator': operator,
  'ImageOverrider.operator': operator,
  'LabelAnnotationOverrider.operator': operator,
  'JSONPatchOperation.operator': operator,
  'YAMLPatchOperation.operator': operator,
  'CommandArgsOverrider.operator': oneOf('add', 'remove'),
}

/** As Karmada's CRDs are generated from its types: a field that Go always prints is required. */
function schemaOf(type: string): Schema {
  const fields = [...(structOf(type)?.fields.values() ?? [])]
  if (fields.length > 0) {
    const properties = fields.map((field): [string, Schema] => [
      field.name,
      { ...schemaOf(field.type), ...(constraints[`${type}.${field.name}`] ?? constraints[field.name]) },
    ])
    const required = fields.filter((field) => field.alwaysPrinted).map(({ name }) => name)
    return { type: 'object', properties: Object.fromEntries(properties), required }
  }
  const [entry, value] = [listEntryType(type), mapValueType(type)]
  if (entry) return { type: 'array', items: schemaOf(entry) }
  if (value) return { type: 'object', additionalProperties: schemaOf(value) }
  if (type === 'any') return { 'x-kubernetes-preserve-unknown-fields': true }
  return { type: type === 'bool' ? 'boolean' : type.startsWith('int') ? 'integer' : 'string' }
}

/** A cluster-wide kind has the type of its namespaced twin. */
export const schemas: Record<'PropagationPolicy' | 'OverridePolicy', Schema> = {
  PropagationPolicy: schemaOf('PropagationPolicy'),
  OverridePolicy: schemaOf('OverridePolicy'),
}
