import { toYaml } from '../../kube/to-yaml.ts'

const GROUP = 'cluster.open-cluster-management.io'

const resource = (version, kind, metadata, rest) => ({
  apiVersion: `${GROUP}/${version}`,
  kind,
  metadata,
  ...rest,
})

export const placement = (spec = {}, name = 'checkout') =>
  resource('v1beta1', 'Placement', { name, namespace: 'shop' }, { spec })

export const cluster = (name, { labels, ...rest } = {}) =>
  resource('v1', 'ManagedCluster', { name, labels }, rest)

export const score = (namespace, values, validUntil, name = 'usage') =>
  resource(
    'v1alpha1',
    'AddOnPlacementScore',
    { name, namespace },
    { status: { validUntil, scores: Object.entries(values).map(([name, value]) => ({ name, value })) } },
  )

export const clusterSet = (name, spec) => resource('v1beta2', 'ManagedClusterSet', { name }, { spec })

export const binding = (name) => resource('v1beta2', 'ManagedClusterSetBinding', { name, namespace: 'shop' })

export const inSet = (name) => ({ labels: { [`${GROUP}/clusterset`]: name } })

export const addOn = (weight = 1) => ({
  scoreCoordinate: { type: 'AddOn', addOn: { resourceName: 'usage', scoreName: 'headroom' } },
  weight,
})

export const exactly = (...configurations) => ({ prioritizerPolicy: { mode: 'Exact', configurations } })

export const asYaml = (...resources) => resources.map((each) => toYaml(each)).join('---\n')

/** Scores spread over -100 to 100, which expire one a second from noon on 10 March 2026. */
export function largeFleet(size) {
  const members = Array.from({ length: size }, (_, i) => [
    cluster(`cluster-${i}`, { labels: { env: 'prod' }, spec: { hubAcceptsClient: true } }),
    score(
      `cluster-${i}`,
      { headroom: ((i * 37) % 201) - 100 },
      new Date(Date.UTC(2026, 2, 10, 12, 0, i)).toISOString(),
    ),
  ])
  return asYaml(
    placement({ numberOfClusters: 100, prioritizerPolicy: { configurations: [addOn()] } }),
    ...members.flat(),
  )
}
