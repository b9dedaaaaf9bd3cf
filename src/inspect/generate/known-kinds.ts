import { words } from './kubernetes.ts'

const PODS = 'spec.selector spec.template spec.template.metadata.labels'
const ROLLED = `${PODS} spec.revisionHistoryLimit spec.updateStrategy spec.updateStrategy.type`
const SCHEDULED_COUNTS =
  'status.currentNumberScheduled status.desiredNumberScheduled status.numberMisscheduled status.numberReady'
const KRUISE_COUNTS = 'status.replicas status.readyReplicas status.availableReplicas status.updatedReplicas'
const RULE_COUNTS =
  'status.rulecount.validate status.rulecount.generate status.rulecount.mutate status.rulecount.verifyimages'

/** The fields that are required, defaulted or printed even when zero, wherever their parent is there. */
export const alwaysSetFields = words({
  'apps/v1 Deployment': `status ${PODS} spec.replicas spec.strategy spec.strategy.type spec.revisionHistoryLimit
    spec.progressDeadlineSeconds`,
  'apps/v1 ReplicaSet': `status ${PODS} spec.replicas status.replicas`,
  'apps/v1 StatefulSet': `status ${ROLLED} spec.replicas spec.serviceName spec.podManagementPolicy status.replicas
    status.availableReplicas`,
  'apps/v1 DaemonSet': `status ${ROLLED} ${SCHEDULED_COUNTS}`,
  'batch/v1 Job': `status ${PODS} spec.selector.matchLabels spec.parallelism spec.backoffLimit spec.completionMode
    spec.suspend`,
  'batch/v1 CronJob': `status spec.schedule spec.concurrencyPolicy spec.suspend spec.jobTemplate spec.jobTemplate.spec
    spec.jobTemplate.spec.template`,
  'v1 Pod': 'status status.phase',
  'v1 Service': `status status.loadBalancer spec.type spec.clusterIP spec.clusterIPs spec.sessionAffinity
    spec.ports spec.ports[].port spec.ports[].protocol spec.ports[].targetPort`,
  'networking.k8s.io/v1 Ingress': 'status status.loadBalancer',
  'v1 Secret': 'type',
  'v1 PersistentVolumeClaim': `status status.phase spec.accessModes spec.volumeMode spec.resources
    spec.resources.requests spec.resources.requests.storage`,
  'v1 PersistentVolume': `status status.phase spec.accessModes spec.volumeMode spec.capacity spec.capacity.storage
    spec.persistentVolumeReclaimPolicy`,
  'policy/v1 PodDisruptionBudget': `status status.currentHealthy status.desiredHealthy status.disruptionsAllowed
    status.expectedPods`,
  'autoscaling/v2 HorizontalPodAutoscaler': `status status.desiredReplicas spec.scaleTargetRef spec.minReplicas
    spec.maxReplicas spec.metrics`,

  // Kinds that Karmada bundles scripts for, from their Go types.
  'apps.kruise.io/v1alpha1 CloneSet': `${KRUISE_COUNTS} status.updatedReadyReplicas`,
  'apps.kruise.io/v1beta1 StatefulSet': `${KRUISE_COUNTS} status.currentReplicas`,
  'apps.kruise.io/v1alpha1 DaemonSet': `${SCHEDULED_COUNTS} status.updatedNumberScheduled`,
  'apps.kruise.io/v1alpha1 UnitedDeployment': 'status.replicas status.updatedReplicas',
  'apps.kruise.io/v1alpha1 SidecarSet': 'status.matchedPods status.updatedPods status.readyPods',
  'apps.kruise.io/v1alpha1 BroadcastJob':
    'status.active status.succeeded status.failed status.desired status.phase',
  'kyverno.io/v1 ClusterPolicy': RULE_COUNTS,
  'kyverno.io/v1 Policy': RULE_COUNTS,
  'sparkoperator.k8s.io/v1beta2 SparkApplication': 'status.applicationState.state',
})

/** What the member cluster fills in once and for all, and Karmada's own Retain copies whole. */
export const memberFields = words({
  'batch/v1 Job': 'spec.selector spec.template.metadata.labels',
  'v1 PersistentVolume': 'spec.claimRef',
  'v1 PersistentVolumeClaim': 'spec.volumeName',
  'v1 Pod': 'spec.nodeName spec.serviceAccountName spec.volumes',
  'v1 Secret': 'data',
  'v1 Service': 'spec.healthCheckNodePort',
})
