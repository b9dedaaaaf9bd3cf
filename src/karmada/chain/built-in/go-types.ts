const counts = (names: string): string => names.replace(/\S+/g, '$&:int32')

/** An object with the parts that the rules read. A wrong type elsewhere fails in Karmada, and not here. */
const object = (spec: string, status: string): string =>
  `metadata!:ObjectMeta spec!:${spec} status!:${status}`

const pods = 'selector:LabelSelector template!:PodTemplateSpec'
const wrapped = (status: string): string => `...FederatedGeneration ...${status}`

/** The types of the built-in kinds, in the notation of go-types/types.ts. */
export const builtInStructs: Record<string, string> = {
  Deployment: object('DeploymentSpec', 'DeploymentStatus'),
  ReplicaSet: object('DeploymentSpec', 'ReplicaSetStatus'),
  StatefulSet: object('StatefulSetSpec', 'StatefulSetStatus'),
  DaemonSet: object('DaemonSetSpec', 'DaemonSetStatus'),
  Job: object('JobSpec', 'JobStatus'),
  CronJob: object('CronJobSpec', 'CronJobStatus'),
  Pod: object('PodSpec', 'PodStatus'),
  Service: object('ServiceSpec', 'ServiceStatus'),
  Ingress: object('IngressSpec', 'IngressStatus'),
  ServiceImport: 'metadata!:ObjectMeta',
  PersistentVolume: object('any', 'VolumeStatus'),
  PersistentVolumeClaim: object('PersistentVolumeClaimSpec', 'VolumeStatus'),
  PodDisruptionBudget: object('any', 'PodDisruptionBudgetStatus'),
  HorizontalPodAutoscaler: object('any', 'HorizontalPodAutoscalerStatus'),

  DeploymentSpec: `replicas:*int32 ${pods} paused:bool ${counts('minReadySeconds revisionHistoryLimit progressDeadlineSeconds')}`,
  StatefulSetSpec: `replicas:*int32 ${pods} serviceName volumeClaimTemplates:[]PersistentVolumeClaim`,
  DaemonSetSpec: pods,
  JobSpec: `parallelism:*int32 completions:*int32 backoffLimit:int32 suspend:bool ${pods}`,
  CronJobSpec: 'schedule suspend:bool jobTemplate!:JobTemplateSpec',
  JobTemplateSpec: 'metadata:ObjectMeta spec!:JobSpec',
  ServiceSpec: 'type clusterIP healthCheckNodePort:int32 selector:map[string]string ports:[]ServicePort',
  ServicePort: 'name protocol port:int32 targetPort:IntOrString nodePort:int32',
  IngressSpec: 'tls:[]IngressTLS',
  IngressTLS: 'hosts:[]string secretName',

  FederatedGeneration: 'generation:int64 resourceTemplateGeneration:int64',
  WrappedDeploymentStatus: wrapped('DeploymentStatus'),
  WrappedReplicaSetStatus: wrapped('ReplicaSetStatus'),
  WrappedStatefulSetStatus: wrapped('StatefulSetStatus'),
  WrappedDaemonSetStatus: wrapped('DaemonSetStatus'),
  DeploymentStatus: `observedGeneration:int64
    ${counts('replicas updatedReplicas readyReplicas availableReplicas unavailableReplicas')}
    terminatingReplicas:*int32 conditions:[]DeploymentCondition collisionCount:*int32`,
  ReplicaSetStatus: `${counts('replicas! fullyLabeledReplicas readyReplicas availableReplicas')}
    terminatingReplicas:*int32 observedGeneration:int64 conditions:[]AppsCondition`,
  StatefulSetStatus: `observedGeneration:int64
    ${counts('replicas! readyReplicas currentReplicas updatedReplicas availableReplicas!')}
    currentRevision updateRevision collisionCount:*int32 conditions:[]AppsCondition`,
  DaemonSetStatus: `${counts('currentNumberScheduled! numberMisscheduled! desiredNumberScheduled! numberReady!')}
    observedGeneration:int64 ${counts('updatedNumberScheduled numberAvailable numberUnavailable')}
    collisionCount:*int32 conditions:[]AppsCondition`,
  AppsCondition: 'type! status! lastTransitionTime!:Time reason message',
  DeploymentCondition: 'type! status! lastUpdateTime!:Time lastTransitionTime!:Time reason message',
  JobCondition: 'type! status! lastProbeTime!:Time lastTransitionTime!:Time reason message',
  JobStatus: `conditions:[]JobCondition startTime:Time completionTime:Time ${counts('active succeeded failed')}`,
  CronJobStatus: 'active:[]ObjectReference lastScheduleTime:Time lastSuccessfulTime:Time',
  ObjectReference: 'kind namespace name uid apiVersion resourceVersion fieldPath',

  PodStatus: `phase conditions:[]JobCondition initContainerStatuses:[]ContainerStatus
    containerStatuses:[]ContainerStatus`,
  ContainerStatus: `name! state!:ContainerState lastState!:ContainerState ready!:bool restartCount!:int32
    image! imageID!`,
  ContainerState:
    'waiting:ContainerStateWaiting running:ContainerStateRunning terminated:ContainerStateTerminated',
  ContainerStateWaiting: 'reason message',
  ContainerStateRunning: 'startedAt!:Time',
  ContainerStateTerminated:
    'exitCode!:int32 signal:int32 reason message startedAt!:Time finishedAt!:Time containerID',
  VolumeStatus: 'phase',

  ServiceStatus: 'loadBalancer!:LoadBalancerStatus',
  LoadBalancerStatus: 'ingress:[]LoadBalancerIngress',
  LoadBalancerIngress: 'ip hostname ipMode:*string ports:[]PortStatus',
  IngressStatus: 'loadBalancer!:IngressLoadBalancerStatus',
  IngressLoadBalancerStatus: 'ingress:[]IngressLoadBalancerIngress',
  IngressLoadBalancerIngress: 'ip hostname ports:[]PortStatus',
  PortStatus: 'port!:int32 protocol! error:*string',

  PodDisruptionBudgetStatus: `disruptedPods:map[string]Time
    ${counts('disruptionsAllowed! currentHealthy! desiredHealthy! expectedPods!')}`,
  HorizontalPodAutoscalerStatus: `${counts('currentReplicas desiredReplicas!')} currentMetrics!:[]any`,
}
