import type { Target } from '../../karmada/model.ts'
import { isSameJson, type JsonObject } from '../../kube/json.ts'
import { annotationsOf, mapAt } from '../../kube/objects.ts'

/** By apiVersion: the kinds that every Kubernetes API server has. A star marks a cluster-scoped one. */
const served = new Map([
  [
    'v1',
    'ConfigMap Endpoints Event LimitRange *Namespace *Node *PersistentVolume PersistentVolumeClaim Pod PodTemplate ReplicationController ResourceQuota Secret Service ServiceAccount',
  ],
  ['apps/v1', 'ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet'],
  ['autoscaling/v1', 'HorizontalPodAutoscaler'],
  ['autoscaling/v2', 'HorizontalPodAutoscaler'],
  ['batch/v1', 'CronJob Job'],
  ['coordination.k8s.io/v1', 'Lease'],
  ['discovery.k8s.io/v1', 'EndpointSlice'],
  ['networking.k8s.io/v1', 'Ingress *IngressClass *IPAddress NetworkPolicy *ServiceCIDR'],
  ['node.k8s.io/v1', '*RuntimeClass'],
  ['policy/v1', 'PodDisruptionBudget'],
  ['rbac.authorization.k8s.io/v1', '*ClusterRole *ClusterRoleBinding Role RoleBinding'],
  ['resource.k8s.io/v1', '*DeviceClass ResourceClaim ResourceClaimTemplate *ResourceSlice'],
  ['scheduling.k8s.io/v1', '*PriorityClass'],
  [
    'storage.k8s.io/v1',
    '*CSIDriver *CSINode CSIStorageCapacity *StorageClass *VolumeAttachment *VolumeAttributesClass',
  ],
])

/** `unknown` is a kind that a version of Kubernetes' own does not have. Undefined: the version is not listed. */
export function nativeScope({ apiVersion, kind }: Target): 'namespaced' | 'cluster' | 'unknown' | undefined {
  const kinds = served.get(apiVersion.replace(/^\//, ''))?.split(' ')
  if (!kinds) return undefined
  if (kinds.includes(`*${kind}`)) return 'cluster'
  return kinds.includes(kind) ? 'namespaced' : 'unknown'
}

/** What the API server does with one of its own kinds, as far as the operations can tell. */
export interface NativeKind {
  /** What raises `metadata.generation`. Absent: the kind has none. */
  generation?: 'spec' | 'spec and annotations'
  /** A new object's status: the fields that Go prints even when they are zero. Absent: the kind has none. */
  status?: JsonObject
  /** The status's other fields. Absent: any. */
  optional?: string
  /** Fields of the spec that an update may not change. */
  immutable?: string[]
  /** Pairs of counts in the status, of which the first may not exceed the second. */
  atMost?: [string, string][]
  /** The merge patch that the server applies to what it is sent. `old` is absent on creation. */
  adds?: (object: JsonObject, old?: JsonObject) => JsonObject | undefined
}

function address(service: JsonObject): JsonObject | undefined {
  const { clusterIP, type } = mapAt(service, 'spec')
  const allocated = '10.96.0.100'
  return clusterIP || type === 'ExternalName'
    ? undefined
    : { spec: { clusterIP: allocated, clusterIPs: [allocated] } }
}

function templateGeneration(daemonSet: JsonObject, old = daemonSet): JsonObject {
  const key = 'deprecated.daemonset.template.generation'
  const isEdited = !isSameJson(mapAt(old, 'spec').template, mapAt(daemonSet, 'spec').template)
  return {
    metadata: { annotations: { [key]: String((Number(annotationsOf(old)[key]) || 1) + Number(isEdited)) } },
  }
}

const protection =
  (name: string): NativeKind['adds'] =>
  (_, old) =>
    old ? undefined : { metadata: { finalizers: [`kubernetes.io/${name}-protection`] } }

const rollout = 'observedGeneration conditions readyReplicas'
const counts = (...names: string[]): [string, string][] => [
  ...['readyReplicas', 'availableReplicas', ...names].map((name): [string, string] => [name, 'replicas']),
  ['availableReplicas', 'readyReplicas'],
]

const behaviours: Record<string, NativeKind> = {
  Deployment: {
    generation: 'spec and annotations',
    status: {},
    optional: `${rollout} replicas updatedReplicas availableReplicas unavailableReplicas collisionCount`,
    immutable: ['selector'],
    atMost: counts('updatedReplicas'),
  },
  ReplicaSet: {
    generation: 'spec',
    status: { replicas: 0 },
    optional: `${rollout} fullyLabeledReplicas availableReplicas`,
    immutable: ['selector'],
    atMost: counts('fullyLabeledReplicas'),
  },
  StatefulSet: {
    generation: 'spec',
    status: { replicas: 0, availableReplicas: 0 },
    optional: `${rollout} currentReplicas updatedReplicas currentRevision updateRevision collisionCount`,
    immutable: ['selector', 'serviceName', 'podManagementPolicy', 'volumeClaimTemplates'],
    atMost: counts('currentReplicas', 'updatedReplicas'),
  },
  DaemonSet: {
    generation: 'spec',
    status: { currentNumberScheduled: 0, numberMisscheduled: 0, desiredNumberScheduled: 0, numberReady: 0 },
    optional:
      'observedGeneration conditions updatedNumberScheduled numberAvailable numberUnavailable collisionCount',
    adds: templateGeneration,
    immutable: ['selector'],
  },
  Job: {
    generation: 'spec',
    status: {},
    immutable: ['selector', 'template', 'completions', 'completionMode'],
  },
  CronJob: { generation: 'spec', status: {}, optional: 'active lastScheduleTime lastSuccessfulTime' },
  Pod: { generation: 'spec', status: { phase: 'Pending' } },
  Service: { status: { loadBalancer: {} }, optional: 'conditions', adds: address },
  Ingress: { generation: 'spec', status: { loadBalancer: {} }, optional: '' },
  NetworkPolicy: { generation: 'spec' },
  PersistentVolume: { status: { phase: 'Pending' }, adds: protection('pv') },
  PersistentVolumeClaim: { status: { phase: 'Pending' }, adds: protection('pvc') },
  Namespace: { status: { phase: 'Active' } },
  ResourceQuota: { status: {} },
  ReplicationController: { generation: 'spec', status: { replicas: 0 } },
  PodDisruptionBudget: {
    generation: 'spec',
    status: { disruptionsAllowed: 0, currentHealthy: 0, desiredHealthy: 0, expectedPods: 0 },
    optional: 'observedGeneration conditions disruptedPods',
  },
  HorizontalPodAutoscaler: { status: { desiredReplicas: 0, currentMetrics: null } },
}

export function nativeKind(target: Target): NativeKind | undefined {
  const scope = nativeScope(target)
  return scope === undefined || scope === 'unknown' ? undefined : (behaviours[target.kind] ?? {})
}
