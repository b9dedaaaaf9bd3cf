import { retainReplicasLabel } from '../../karmada/chain/built-in/retain.ts'
import { generationAnnotation } from '../../karmada/chain/kinds.ts'
import type { JsonObject } from '../../kube/json.ts'

export { builtInSample } from '../../karmada/chain/built-in/samples.ts'

/** Merge patches that turn a healthy live object into one that a built-in rule acts on, each by its short name. */
type Patches = Record<string, JsonObject>

const status = (fields: JsonObject): JsonObject => ({ status: fields })
const notObserved = { 'a member that has not seen its latest spec': { metadata: { generation: 4 } } }
const noAddress = { 'a member without an address': status({ loadBalancer: { ingress: null } }) }
const rollout: Patches = {
  ...notObserved,
  'a rollout with 1 of 3 pods updated': status({ updatedReplicas: 1 }),
  'a member with 2 of 3 pods available': status({ availableReplicas: 2 }),
}

/** Members that InterpretHealth must call unhealthy. */
export const unhealthy: Record<string, Patches> = {
  Deployment: rollout,
  StatefulSet: rollout,
  ReplicaSet: { ...notObserved, 'a member with 2 of 3 pods available': status({ availableReplicas: 2 }) },
  DaemonSet: {
    ...notObserved,
    'a rollout with 1 of 3 pods updated': status({ updatedNumberScheduled: 1 }),
    'a member with 2 of 3 pods available': status({ numberAvailable: 2 }),
  },
  Pod: {
    'a pod that is not ready': status({
      conditions: [{ type: 'Ready', status: 'False' }],
      containerStatuses: [{ name: 'web', ready: false }],
    }),
    'a failed pod': status({ phase: 'Failed', conditions: [{ type: 'Ready', status: 'False' }] }),
  },
  Service: noAddress,
  Ingress: noAddress,
  PersistentVolumeClaim: { 'a pending claim': status({ phase: 'Pending' }) },
  PodDisruptionBudget: { 'a missed budget': status({ currentHealthy: 1, disruptionsAllowed: 0 }) },
}

const assigned = 'a template as Karmada sends it'

/** Templates that Retain must complete from the live object. */
export const templates: Record<string, Patches> = {
  Deployment: {
    'a template with the retain-replicas label': {
      metadata: { labels: { [retainReplicasLabel]: 'true' } },
      spec: { replicas: 2 },
    },
  },
  Job: {
    [assigned]: {
      spec: {
        selector: null,
        template: { metadata: { labels: { 'batch.kubernetes.io/controller-uid': null } } },
      },
    },
  },
  Pod: {
    [assigned]: {
      spec: { nodeName: null, serviceAccountName: null, volumes: null, containers: [{ name: 'web' }] },
    },
  },
  Service: { [assigned]: { spec: { clusterIP: null, healthCheckNodePort: null } } },
  ServiceAccount: { [assigned]: { secrets: null, imagePullSecrets: null } },
  Secret: { [assigned]: { data: null } },
  PersistentVolumeClaim: { [assigned]: { spec: { volumeName: null } } },
  PersistentVolume: { [assigned]: { spec: { claimRef: null } } },
}

/** Templates whose count is not simply the one written in them. */
export const capped: Record<string, Patches> = {
  Job: { 'a Job with fewer completions than parallelism': { spec: { completions: 2 } } },
}

/** The same, with one patch for each member. */
type Members = Record<string, JsonObject[]>

const rolling = (counts: JsonObject): Members => ({
  'two members, one in mid-rollout': [{}, status(counts)],
  'two members, one of which has not seen its latest spec': [{}, status({ observedGeneration: 2 })],
  'two members, one still on an older template': [
    {},
    {
      metadata: { generation: 5, annotations: { [generationAnnotation]: '2' } },
      status: { observedGeneration: 5 },
    },
  ],
})
const two = (fields: JsonObject): Members => ({ 'two members': [{}, status(fields)] })
const oneFailed = (fields: JsonObject): Members => ({
  'two members, one of which failed': [{}, status(fields)],
})
const otherAddress = two({ loadBalancer: { ingress: [{ ip: '203.0.113.20' }] } })
const finished = (type: string): JsonObject => ({ active: null, conditions: [{ type, status: 'True' }] })
const complete = status({ ...finished('Complete'), succeeded: 3, completionTime: '2026-01-05T08:09:00Z' })

/** Members whose status must reach the template. */
export const members: Record<string, Members> = {
  Deployment: rolling({ updatedReplicas: 1, readyReplicas: 2, availableReplicas: 2, unavailableReplicas: 1 }),
  StatefulSet: rolling({ currentReplicas: 2, updatedReplicas: 1, readyReplicas: 2, availableReplicas: 2 }),
  ReplicaSet: rolling({ readyReplicas: 2, availableReplicas: 1 }),
  DaemonSet: rolling({
    updatedNumberScheduled: 1,
    numberAvailable: 2,
    numberUnavailable: 1,
    numberMisscheduled: 1,
  }),
  Job: {
    ...oneFailed({ ...finished('Failed'), succeeded: 1, failed: 2 }),
    'two members that are complete': [complete, complete],
  },
  CronJob: two({ active: [{ kind: 'Job', name: 'web-29459' }], lastScheduleTime: '2026-01-05T09:00:00Z' }),
  Pod: oneFailed({ phase: 'Failed' }),
  Service: otherAddress,
  Ingress: otherAddress,
  PersistentVolumeClaim: two({ phase: 'Pending' }),
  PersistentVolume: oneFailed({ phase: 'Failed' }),
  PodDisruptionBudget: two({ disruptedPods: { 'web-1': '2026-01-05T08:00:00Z' } }),
  HorizontalPodAutoscaler: two({}),
}
