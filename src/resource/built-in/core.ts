import type { JsonObject } from '../../kube/json.ts'
import { mapAt } from '../../kube/objects.ts'
import { pod } from './pod.ts'
import { asSent, type BuiltInKind, labels, oneFailed, status, twoMembers } from './row.ts'

const withAddress = (ip: string): JsonObject => ({ loadBalancer: { ingress: [{ ip }] } })

const loadBalanced: BuiltInKind = {
  status: { loadBalancer: {} },
  unhealthy: { 'a member without an address': status({ loadBalancer: { ingress: null } }) },
  members: twoMembers(withAddress('203.0.113.20')),
}

function clusterAddress(service: JsonObject): JsonObject | undefined {
  const { clusterIP, type } = mapAt(service, 'spec')
  const allocated = '10.96.0.100'
  return clusterIP || type === 'ExternalName'
    ? undefined
    : { spec: { clusterIP: allocated, clusterIPs: [allocated] } }
}

const protection =
  (name: string): BuiltInKind['adds'] =>
  (_, old) =>
    old ? undefined : { metadata: { finalizers: [`kubernetes.io/${name}-protection`] } }

const notReady = [{ type: 'Ready', status: 'False' }]
const volumeFields = ['spec.accessModes', 'spec.volumeMode']

export const core: Record<string, BuiltInKind> = {
  Pod: {
    typical: {
      spec: { ...pod, nodeName: 'node-1' },
      status: {
        phase: 'Running',
        conditions: [{ type: 'Ready', status: 'True' }],
        containerStatuses: [
          { name: 'web', ready: true, state: { running: { startedAt: '2026-01-05T08:00:00Z' } } },
        ],
      },
    },
    memberFields: ['spec.nodeName', 'spec.serviceAccountName', 'spec.volumes'],
    generation: 'spec',
    status: { phase: 'Pending' },
    unhealthy: {
      'a pod that is not ready': status({
        conditions: notReady,
        containerStatuses: [{ name: 'web', ready: false }],
      }),
      'a failed pod': status({ phase: 'Failed', conditions: notReady }),
    },
    templates: asSent({
      spec: { nodeName: null, serviceAccountName: null, volumes: null, containers: [{ name: 'web' }] },
    }),
    members: oneFailed({ phase: 'Failed' }),
  },
  Service: {
    ...loadBalanced,
    typical: {
      spec: {
        type: 'LoadBalancer',
        selector: labels,
        ports: [{ name: 'http', port: 80, protocol: 'TCP', targetPort: 8080 }],
        externalTrafficPolicy: 'Local',
        clusterIP: '10.96.14.7',
        healthCheckNodePort: 31207,
      },
      status: withAddress('203.0.113.10'),
    },
    alwaysSet: [
      ...['spec.type', 'spec.clusterIP', 'spec.clusterIPs', 'spec.sessionAffinity'],
      ...['spec.ports', 'spec.ports[].port', 'spec.ports[].protocol', 'spec.ports[].targetPort'],
    ],
    memberFields: ['spec.healthCheckNodePort'],
    optional: 'conditions',
    adds: clusterAddress,
    templates: asSent({ spec: { clusterIP: null, healthCheckNodePort: null } }),
  },
  Ingress: {
    ...loadBalanced,
    typical: {
      spec: { tls: [{ hosts: ['shop.example.com'], secretName: 'web-tls' }] },
      status: withAddress('203.0.113.10'),
    },
    generation: 'spec',
    optional: '',
  },
  ServiceImport: { typical: { spec: { type: 'ClusterSetIP', ports: [{ port: 80 }] } } },
  ServiceAccount: {
    typical: { secrets: [{ name: 'web-token-x7k2p' }], imagePullSecrets: [{ name: 'web-dockercfg-9f4' }] },
    templates: asSent({ secrets: null, imagePullSecrets: null }),
  },
  Secret: {
    typical: { type: 'kubernetes.io/service-account-token', data: { token: 'c2FtcGxl' } },
    alwaysSet: ['type'],
    memberFields: ['data'],
    templates: asSent({ data: null }),
  },
  PersistentVolumeClaim: {
    typical: {
      spec: {
        accessModes: ['ReadWriteOnce'],
        resources: { requests: { storage: '1Gi' } },
        volumeName: 'pvc-5c1e',
      },
      status: { phase: 'Bound' },
    },
    alwaysSet: [
      ...volumeFields,
      'spec.resources',
      'spec.resources.requests',
      'spec.resources.requests.storage',
    ],
    memberFields: ['spec.volumeName'],
    status: { phase: 'Pending' },
    adds: protection('pvc'),
    unhealthy: { 'a pending claim': status({ phase: 'Pending' }) },
    templates: asSent({ spec: { volumeName: null } }),
    members: twoMembers({ phase: 'Pending' }),
  },
  PersistentVolume: {
    typical: {
      spec: {
        capacity: { storage: '1Gi' },
        claimRef: { namespace: 'shop', name: 'uploads', uid: '5c1e4a7b' },
      },
      status: { phase: 'Bound' },
    },
    alwaysSet: [
      ...volumeFields,
      'spec.capacity',
      'spec.capacity.storage',
      'spec.persistentVolumeReclaimPolicy',
    ],
    memberFields: ['spec.claimRef'],
    status: { phase: 'Pending' },
    adds: protection('pv'),
    templates: asSent({ spec: { claimRef: null } }),
    members: oneFailed({ phase: 'Failed' }),
  },
  PodDisruptionBudget: {
    typical: {
      spec: { minAvailable: 2, selector: { matchLabels: labels } },
      status: {
        observedGeneration: 3,
        currentHealthy: 3,
        desiredHealthy: 2,
        expectedPods: 3,
        disruptionsAllowed: 1,
      },
    },
    generation: 'spec',
    status: { disruptionsAllowed: 0, currentHealthy: 0, desiredHealthy: 0, expectedPods: 0 },
    optional: 'observedGeneration conditions disruptedPods',
    unhealthy: { 'a missed budget': status({ currentHealthy: 1, disruptionsAllowed: 0 }) },
    members: twoMembers({ disruptedPods: { 'web-1': '2026-01-05T08:00:00Z' } }),
  },
  HorizontalPodAutoscaler: {
    typical: {
      spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' }, maxReplicas: 9 },
      status: { currentReplicas: 3, desiredReplicas: 4 },
    },
    alwaysSet: ['spec.scaleTargetRef', 'spec.minReplicas', 'spec.maxReplicas', 'spec.metrics'],
    status: { desiredReplicas: 0, currentMetrics: null },
    members: twoMembers({}),
  },
  NetworkPolicy: { generation: 'spec' },
  Namespace: { status: { phase: 'Active' } },
  ResourceQuota: { status: {} },
  ReplicationController: { generation: 'spec', status: { replicas: 0 } },
}
