/** A sample that has every field the documentation's scripts read. */
export const widget = {
  apiVersion: 'example.io/v1',
  kind: 'Widget',
  metadata: {
    name: 'w',
    namespace: 'shop',
    generation: 2,
    labels: { 'example.io/autoscaled': 'true' },
    annotations: { 'resourcetemplate.karmada.io/generation': '2' },
  },
  spec: {
    replicas: 3,
    minAvailable: 3,
    storage: '10Gi',
    resources: { requests: { cpu: '500m' } },
    tls: { secretName: 'tls' },
    roles: [{ name: 'worker', replicas: 2 }],
    template: {
      spec: {
        containers: [
          {
            name: 'app',
            resources: { limits: { cpu: 1 } },
            envFrom: [{ configMapRef: { name: 'settings' } }],
          },
        ],
      },
    },
  },
}

const status = { observedGeneration: 2, replicas: 4, readyReplicas: 4 }

export const liveWidget = {
  ...widget,
  spec: { ...widget.spec, replicas: 4, paused: true },
  status: { ...status, storage: '16Gi', conditions: [{ type: 'Ready', status: 'True' }] },
}

export const widgetItems = ['east', 'west'].map((clusterName) => ({
  clusterName,
  applied: true,
  health: 'Healthy',
  status: { ...status, generation: 2, resourceTemplateGeneration: 2, memory: '768Mi' },
}))
