import type { JsonObject } from '../../../kube/json.ts'
import type { Target } from '../../model.ts'
import { generationAnnotation } from '../kinds.ts'

const labels = { app: 'web' }
const jobLabels = { 'batch.kubernetes.io/controller-uid': '5c1e4a7b' }
const zone = { key: 'topology.kubernetes.io/zone', operator: 'In', values: ['east-1'] }

const pod: JsonObject = {
  serviceAccountName: 'web',
  imagePullSecrets: [{ name: 'registry' }],
  nodeSelector: { disk: 'ssd' },
  tolerations: [{ key: 'dedicated', operator: 'Exists' }],
  affinity: {
    nodeAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [{ matchExpressions: [zone] }] },
    },
  },
  containers: [
    {
      name: 'web',
      image: 'registry.example.com/web:2.4',
      envFrom: [{ configMapRef: { name: 'settings' } }],
      volumeMounts: [{ name: 'tls', mountPath: '/etc/tls' }],
      resources: { requests: { cpu: '500m', memory: '512Mi' } },
    },
    {
      name: 'proxy',
      image: 'registry.example.com/proxy:1.7',
      resources: { requests: { cpu: '100m', memory: '64Mi' } },
    },
  ],
  volumes: [
    { name: 'tls', secret: { secretName: 'web-tls' } },
    { name: 'uploads', persistentVolumeClaim: { claimName: 'uploads' } },
  ],
}

const pods = { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: pod } }
const replicated = { replicas: 3, ...pods }
const ready = { observedGeneration: 3, replicas: 3, readyReplicas: 3, availableReplicas: 3 }
const address = { loadBalancer: { ingress: [{ ip: '203.0.113.10' }] } }

const bodies: Record<string, JsonObject> = {
  Deployment: {
    spec: replicated,
    status: {
      ...ready,
      updatedReplicas: 3,
      conditions: [
        { type: 'Available', status: 'True', reason: 'MinimumReplicasAvailable' },
        { type: 'Progressing', status: 'True', reason: 'NewReplicaSetAvailable' },
      ],
    },
  },
  ReplicaSet: { spec: replicated, status: ready },
  StatefulSet: { spec: replicated, status: { ...ready, currentReplicas: 3, updatedReplicas: 3 } },
  DaemonSet: {
    spec: pods,
    status: {
      observedGeneration: 3,
      desiredNumberScheduled: 3,
      currentNumberScheduled: 3,
      updatedNumberScheduled: 3,
      numberReady: 3,
      numberAvailable: 3,
      numberMisscheduled: 0,
    },
  },
  Job: {
    spec: {
      parallelism: 3,
      completions: 3,
      selector: { matchLabels: jobLabels },
      template: { metadata: { labels: { ...labels, ...jobLabels } }, spec: pod },
    },
    status: { active: 3, startTime: '2026-01-05T08:00:00Z' },
  },
  CronJob: {
    spec: { schedule: '0 * * * *', jobTemplate: { spec: { template: pods.template } } },
    status: { lastScheduleTime: '2026-01-05T08:00:00Z', lastSuccessfulTime: '2026-01-05T08:02:00Z' },
  },
  Pod: {
    spec: { ...pod, nodeName: 'node-1' },
    status: {
      phase: 'Running',
      conditions: [{ type: 'Ready', status: 'True' }],
      containerStatuses: [
        { name: 'web', ready: true, state: { running: { startedAt: '2026-01-05T08:00:00Z' } } },
      ],
    },
  },
  Service: {
    spec: {
      type: 'LoadBalancer',
      selector: labels,
      ports: [{ name: 'http', port: 80, protocol: 'TCP', targetPort: 8080 }],
      externalTrafficPolicy: 'Local',
      clusterIP: '10.96.14.7',
      healthCheckNodePort: 31207,
    },
    status: address,
  },
  Ingress: { spec: { tls: [{ hosts: ['shop.example.com'], secretName: 'web-tls' }] }, status: address },
  ServiceImport: { spec: { type: 'ClusterSetIP', ports: [{ port: 80 }] } },
  ServiceAccount: {
    secrets: [{ name: 'web-token-x7k2p' }],
    imagePullSecrets: [{ name: 'web-dockercfg-9f4' }],
  },
  Secret: { type: 'kubernetes.io/service-account-token', data: { token: 'c2FtcGxl' } },
  PersistentVolumeClaim: {
    spec: {
      accessModes: ['ReadWriteOnce'],
      resources: { requests: { storage: '1Gi' } },
      volumeName: 'pvc-5c1e',
    },
    status: { phase: 'Bound' },
  },
  PersistentVolume: {
    spec: { capacity: { storage: '1Gi' }, claimRef: { namespace: 'shop', name: 'uploads', uid: '5c1e4a7b' } },
    status: { phase: 'Bound' },
  },
  PodDisruptionBudget: {
    spec: { minAvailable: 2, selector: pods.selector },
    status: {
      observedGeneration: 3,
      currentHealthy: 3,
      desiredHealthy: 2,
      expectedPods: 3,
      disruptionsAllowed: 1,
    },
  },
  HorizontalPodAutoscaler: {
    spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' }, maxReplicas: 9 },
    status: { currentReplicas: 3, desiredReplicas: 4 },
  },
}

/** A healthy object of a built-in kind, as it lives in a member cluster. It has all that the kind's rules read. */
export const builtInSample = ({ apiVersion, kind }: Target): JsonObject => ({
  apiVersion,
  kind,
  metadata: {
    name: 'web',
    ...(kind !== 'PersistentVolume' && { namespace: 'shop' }),
    generation: 3,
    labels,
    annotations: { [generationAnnotation]: '3' },
  },
  ...bodies[kind],
})
