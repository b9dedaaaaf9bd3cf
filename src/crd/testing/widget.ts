import { toYaml } from '../../kube/to-yaml.ts'

/** A CRD for `example.io/v1` `Widget`, whose root has these properties. */
export const widgetDefinition = (scope, properties, version = {}) => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'widgets.example.io' },
  spec: {
    group: 'example.io',
    scope,
    names: { kind: 'Widget', plural: 'widgets' },
    versions: [
      {
        name: 'v1',
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: 'object', properties } },
        ...version,
      },
    ],
  },
})

export const widgetCrd = (properties, version) => toYaml(widgetDefinition('Cluster', properties, version))

export const widget = (fields) => ({
  apiVersion: 'example.io/v1',
  kind: 'Widget',
  metadata: { name: 'w' },
  ...fields,
})

export const objectOf = (properties, keywords = {}) => ({ type: 'object', properties, ...keywords })

export const rules = (...entries) => ({
  'x-kubernetes-validations': entries.map((entry) => (typeof entry === 'string' ? { rule: entry } : entry)),
})

/** The text that a range on one line covers. */
export const textAt = (text, { start, end }) =>
  text.split('\n')[start.line - 1].slice(start.column - 1, end.column - 1)
