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
export function nativeScope({
  apiVersion,
  kind,
}: {
  apiVersion: string
  kind: string
}): 'namespaced' | 'cluster' | 'unknown' | undefined {
  const kinds = served.get(apiVersion.replace(/^\//, ''))?.split(' ')
  if (!kinds) return undefined
  if (kinds.includes(`*${kind}`)) return 'cluster'
  return kinds.includes(kind) ? 'namespaced' : 'unknown'
}
