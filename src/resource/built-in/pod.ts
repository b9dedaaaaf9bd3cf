import type { JsonObject } from '../../kube/json.ts'

const zone = { key: 'topology.kubernetes.io/zone', operator: 'In', values: ['east-1'] }

/** A pod with one of everything that Karmada reads from one. */
export const pod: JsonObject = {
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
