import { toYaml } from '../../kube/to-yaml.ts'

export const yamlOf = (...objects) =>
  objects
    .flat()
    .map((each) => toYaml(each))
    .join('---\n')

export const deployment = (replicas = 4, container = {}, metadata = {}) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'web', namespace: 'shop', ...metadata },
  spec: {
    replicas,
    template: { spec: { containers: [{ name: 'app', image: 'shop/web:1', ...container }] } },
  },
})

export const secret = (password) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name: 'login', namespace: 'shop' },
  data: { password },
})

export const widget = {
  apiVersion: 'example.io/v1',
  kind: 'Widget',
  metadata: { name: 'web', namespace: 'shop' },
  spec: { replicas: 4 },
}

const policy = (kind, name, template, spec) => ({
  apiVersion: 'policy.karmada.io/v1alpha1',
  kind,
  metadata: { name, namespace: 'shop' },
  spec: { resourceSelectors: [{ apiVersion: template.apiVersion, kind: template.kind }], ...spec },
})

export const placing = (template, placement = {}, spec = {}, name = 'place') =>
  policy('PropagationPolicy', name, template, { placement, ...spec })

export const overriding = (template, overriders, targetCluster?) =>
  policy('OverridePolicy', 'tweak', template, { overrideRules: [{ targetCluster, overriders }] })

export const replacing = (path, value) => ({ plaintext: [{ operator: 'replace', path, value }] })

export const divided = (weights?) => ({
  replicaScheduling: {
    replicaSchedulingType: 'Divided',
    weightPreference: weights && {
      staticWeightList: Object.entries(weights).map(([name, weight]) => ({
        targetCluster: name === '*' ? {} : { clusterNames: [name] },
        weight,
      })),
    },
  },
})

export const cluster = (name, { spec = {}, labels = {}, summary = {} } = {}) => ({
  apiVersion: 'cluster.karmada.io/v1alpha1',
  kind: 'Cluster',
  metadata: { name, labels },
  spec,
  status: {
    apiEnablements: [deployment(), secret(''), widget].map(({ apiVersion, kind }) => ({
      groupVersion: apiVersion,
      resources: [{ kind }],
    })),
    resourceSummary: { allocatable: { cpu: 8, pods: 100 }, ...summary },
  },
})

export const clusters = ['a', 'b', 'c'].map((name) => cluster(name))

export const scripted = (template, scripts) => ({
  apiVersion: 'config.karmada.io/v1alpha1',
  kind: 'ResourceInterpreterCustomization',
  metadata: { name: 'rules' },
  spec: {
    target: { apiVersion: template.apiVersion, kind: template.kind },
    customizations: Object.fromEntries(
      Object.entries(scripts).map(([field, luaScript]) => [field, { luaScript }]),
    ),
  },
})

export const counting = { replicaResource: 'function GetReplicas(obj) return obj.spec.replicas, nil end' }
