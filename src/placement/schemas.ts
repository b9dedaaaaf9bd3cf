import type { Schema } from '../kube/schema.ts'
import type { Kind } from './model.ts'

// The parts of OCM's CRDs that bear on scheduling. Whatever else a resource holds is let through unchecked.

const text: Schema = { type: 'string' }
const time: Schema = { type: 'string', format: 'date-time' }
const int32: Schema = { type: 'integer', format: 'int32' }
const unchecked: Schema = { 'x-kubernetes-preserve-unknown-fields': true }
const intOrString: Schema = {
  'x-kubernetes-int-or-string': true,
  anyOf: [{ type: 'integer' }, { type: 'string' }],
}

const object = (properties: Record<string, Schema>, ...required: string[]): Schema => ({
  type: 'object',
  properties,
  required,
})
const listOf = (items: Schema): Schema => ({ type: 'array', items })
const mapOf = (values: Schema): Schema => ({ type: 'object', additionalProperties: values })
const oneOf = (...values: string[]): Schema => ({ type: 'string', enum: values })
const firstByDefault = (first: string, ...others: string[]): Schema => ({
  ...oneOf(first, ...others),
  default: first,
})

const KEY_PREFIX = '([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?'
const KEY_NAME = '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]'
const NUMBER = '(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))'

const taintFields = {
  key: { ...text, maxLength: 316, pattern: `^${KEY_PREFIX}(${KEY_NAME})$` },
  value: { ...text, maxLength: 1024 },
  effect: oneOf('NoSelect', 'PreferNoSelect', 'NoSelectIfNew'),
}
const quantities = mapOf({
  ...intOrString,
  pattern: `^(\\+|-)?${NUMBER}(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?${NUMBER}))?$`,
})

const matchExpressions = listOf(
  object({ key: text, operator: text, values: listOf(text) }, 'key', 'operator'),
)
const labelSelector = object({ matchLabels: mapOf(text), matchExpressions })
const selectors = { labelSelector, claimSelector: object({ matchExpressions }) }

const scoreCoordinate = object({
  type: firstByDefault('BuiltIn', 'AddOn'),
  builtIn: text,
  addOn: object({ resourceName: text, scoreName: text }, 'resourceName', 'scoreName'),
})

const groupStrategy = object({
  clustersPerDecisionGroup: { ...intOrString, pattern: '^((100|[1-9][0-9]{0,1})%|[1-9][0-9]*)$' },
  decisionGroups: listOf(
    object(
      {
        groupName: { ...text, pattern: '^[a-zA-Z0-9][-A-Za-z0-9_.]{0,61}[a-zA-Z0-9]$' },
        groupClusterSelector: object(selectors),
      },
      'groupClusterSelector',
      'groupName',
    ),
  ),
})

const spreadConstraint = object(
  {
    maxSkew: { ...int32, minimum: 1 },
    topologyKey: { ...text, maxLength: 316, pattern: `^${KEY_PREFIX}${KEY_NAME}$` },
    topologyKeyType: oneOf('Label', 'Claim'),
    whenUnsatisfiable: oneOf('DoNotSchedule', 'ScheduleAnyway'),
  },
  'topologyKey',
  'topologyKeyType',
)

const placementSpec = object({
  clusterSets: listOf(text),
  numberOfClusters: int32,
  predicates: listOf(
    object({
      requiredClusterSelector: object({
        ...selectors,
        celSelector: object({ celExpressions: listOf(text) }),
      }),
    }),
  ),
  tolerations: listOf(
    object({
      ...taintFields,
      operator: { ...text, default: 'Equal' },
      tolerationSeconds: { type: 'integer', format: 'int64' },
    }),
  ),
  prioritizerPolicy: object({
    mode: { ...text, default: 'Additive' },
    configurations: listOf(
      object(
        { scoreCoordinate, weight: { ...int32, default: 1, minimum: -10, maximum: 10 } },
        'scoreCoordinate',
      ),
    ),
  }),
  decisionStrategy: object({ groupStrategy }),
  spreadPolicy: object({ spreadConstraints: { ...listOf(spreadConstraint), maxItems: 8 } }),
  scoreRateLimit: { ...text, pattern: '^[0-9]+[hms]$' },
  sortBy: oneOf('ClusterName', 'Score'),
})

const managedCluster = object({
  spec: object({
    hubAcceptsClient: { type: 'boolean' },
    leaseDurationSeconds: { ...int32, default: 60 },
    managedClusterClientConfigs: unchecked,
    taints: listOf(object({ ...taintFields, timeAdded: { ...time, nullable: true } }, 'effect', 'key')),
  }),
  status: object({
    allocatable: quantities,
    capacity: quantities,
    clusterClaims: listOf(
      object({
        name: { ...text, minLength: 1, maxLength: 253 },
        value: { ...text, minLength: 1, maxLength: 1024 },
      }),
    ),
    conditions: unchecked,
    managedNamespaces: unchecked,
    version: object({ kubernetes: text }),
  }),
})

const scores: Schema = {
  ...listOf(object({ name: text, value: { ...int32, minimum: -100, maximum: 100 } }, 'name', 'value')),
  'x-kubernetes-list-type': 'map',
  'x-kubernetes-list-map-keys': ['name'],
}

// The CRD also requires `reason`. The hub always writes it, and nobody should have to type it here.
const decisions = listOf(object({ clusterName: text, reason: text, score: unchecked }, 'clusterName'))

const clusterSelector: Schema = {
  ...object({ selectorType: firstByDefault('ExclusiveClusterSetLabel', 'LabelSelector'), labelSelector }),
  default: {},
}

/** The version that a hub serves, and then those that only older releases did. */
export const versions: Record<Kind, [string, ...string[]]> = {
  Placement: ['v1beta1', 'v1alpha1'],
  ManagedCluster: ['v1'],
  AddOnPlacementScore: ['v1alpha1'],
  PlacementDecision: ['v1beta1', 'v1alpha1'],
  ManagedClusterSet: ['v1beta2', 'v1beta1', 'v1alpha1'],
  ManagedClusterSetBinding: ['v1beta2', 'v1beta1', 'v1alpha1'],
}

export const kinds: Record<Kind, { namespaced: boolean; schema: Schema }> = {
  Placement: { namespaced: true, schema: object({ spec: placementSpec, status: unchecked }, 'spec') },
  ManagedCluster: { namespaced: false, schema: managedCluster },
  AddOnPlacementScore: { namespaced: true, schema: object({ status: object({ scores, validUntil: time }) }) },
  PlacementDecision: { namespaced: true, schema: object({ status: object({ decisions }, 'decisions') }) },
  ManagedClusterSet: {
    namespaced: false,
    schema: object({
      spec: { ...object({ clusterSelector, managedNamespaces: unchecked }), default: {} },
      status: unchecked,
    }),
  },
  ManagedClusterSetBinding: {
    namespaced: true,
    schema: object({ spec: object({ clusterSet: { ...text, minLength: 1 } }), status: unchecked }),
  },
}
