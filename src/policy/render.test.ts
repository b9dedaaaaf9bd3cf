import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { render } from './render.ts'
import {
  cluster,
  clusters,
  counting,
  deployment,
  divided,
  overriding,
  placing,
  replacing,
  scripted,
  secret,
  widget,
  yamlOf,
} from './testing/objects.ts'

const web = deployment()
const rendered = async (objects, release?) => render({ resources: yamlOf(...objects), release })
const first = async (...args) => Object.values((await rendered(...args)).templates)[0]
const gapsIn = async (...args) => (await rendered(...args)).notChecked.map(({ id }) => id)

test('a catch-all weight counts for every cluster', async () => {
  expect((await first([web, placing(web, divided({ a: 2, '*': 1 })), clusters])).clusters).toEqual({
    a: 2,
    b: 1,
    c: 1,
  })
})

test('the order of the documents changes nothing', async () => {
  const objects = [
    web,
    placing(web, divided()),
    placing(web, {}, {}, 'spare'),
    overriding(web, replacing('/spec/replicas', 9)),
    ...clusters,
  ]
  const withoutLines = async (each) =>
    JSON.stringify(await rendered(each), (key, value) => (key === 'line' ? undefined : value))
  const expected = await withoutLines(objects)
  const property = fc.asyncProperty(
    fc.shuffledSubarray(objects, { minLength: objects.length }),
    async (shuffled) => {
      expect(await withoutLines(shuffled)).toBe(expected)
    },
  )
  await fc.assert(property, { seed: 30, numRuns: 20 })
})

describe('it says why', () => {
  test('the other policies did not claim the template', async () => {
    const old = { ...web, apiVersion: 'apps/v1beta1' }
    const policies = [
      placing(web, {}, { priority: 1 }),
      placing(web, {}, {}, 'spare'),
      placing(old, {}, {}, 'old'),
    ]

    expect((await first([web, policies, clusters])).otherPolicies).toEqual({
      'PropagationPolicy/shop/spare': 'PropagationPolicy/shop/place has a higher priority',
      'PropagationPolicy/shop/old': 'it selects the apiVersion `apps/v1beta1`',
    })
  })

  test('each cluster was left out', async () => {
    const tainted = cluster('d', { spec: { taints: [{ key: 'busy', effect: 'NoSchedule' }] } })
    const placement = { ...divided({ a: 1 }), clusterAffinity: { exclude: ['c'] } }

    expect((await first([web, placing(web, placement), clusters, tainted])).leftOut).toEqual({
      b: 'its share is 0',
      c: 'it is excluded',
      d: 'its taint `busy:NoSchedule` is not tolerated',
    })
  })

  test('each field changed, with the line that wrote it last', async () => {
    const replicaRevision = `function ReviseReplica(obj, count)
  obj.spec.replicas = count
  if count > 9 then obj.spec.replicas = 9 end
  obj.spec.pool = { size = count }
  return obj
end`
    const tweak = overriding(
      widget,
      { labelsOverrider: [{ operator: 'add', value: { tier: 'edge' } }] },
      { clusterNames: ['a'] },
    )
    const resources = yamlOf(
      widget,
      scripted(widget, { ...counting, replicaRevision }),
      placing(widget, divided()),
      tweak,
      clusters,
    )

    const { changes } = (await render({ resources })).templates['Widget/shop/web']

    const lines = resources.split('\n')
    expect(changes.a.map(({ field, line }) => [field, lines[line - 1].trim()]).sort()).toEqual([
      ['metadata.labels', '- operator: add'],
      ['spec.pool', 'obj.spec.pool = { size = count }'],
      ['spec.replicas', 'obj.spec.replicas = count'],
    ])
  })
})

describe('what cannot be known is not guessed', () => {
  const named = { clusterAffinity: { clusterNames: ['a', 'b'] } }

  test('without Clusters, the names in the policies stand in', async () => {
    const { templates, notChecked } = await rendered([web, placing(web, { ...named, ...divided() })])

    expect(templates['Deployment/shop/web'].clusters).toEqual({ a: 2, b: 2 })
    expect(notChecked).toMatchObject([
      { id: 'no-clusters', message: expect.stringContaining('get clusters -o yaml') },
    ])
  })

  test.each([
    [
      'labels',
      { clusterAffinity: { ...named.clusterAffinity, labelSelector: { matchLabels: { env: 'prod' } } } },
    ],
    ['room', { ...named, replicaScheduling: { replicaDivisionPreference: 'Aggregated' } }],
  ])('a placement that needs the clusters’ %s', async (what, placement) => {
    const { templates, notChecked } = await rendered([web, placing(web, placement)])

    expect(templates['Deployment/shop/web']).toMatchObject({ clusters: {}, manifests: {} })
    expect(notChecked[1].message).toContain(`the clusters’ ${what}`)
  })

  test('an override that needs a cluster’s labels leaves no manifest', async () => {
    const tweak = overriding(web, replacing('/spec/replicas', 1), {
      labelSelector: { matchLabels: { env: 'prod' } },
    })

    expect((await first([web, placing(web, named), tweak])).manifests).toEqual({})
  })

  test('a tie, unless the template has a uid', async () => {
    const policies = [placing(web, divided()), clusters]

    expect((await first([web, ...policies])).ties).toEqual([['a', 'b', 'c']])
    expect(await gapsIn([web, ...policies])).toEqual(['tie'])
    expect(await gapsIn([deployment(4, {}, { uid: 'u' }), ...policies])).toEqual([])
  })

  test('a kind whose bundled scripts were not given', async () => {
    const cloneSet = { ...web, apiVersion: 'apps.kruise.io/v1alpha1', kind: 'CloneSet' }

    expect(await gapsIn([cloneSet, placing(cloneSet), clusters])).toEqual(['script-not-run'])
  })
})

describe('as the API server stores a template', () => {
  test('without a namespace it is in default, as its policy is', async () => {
    const bare = (object) => ({ ...object, metadata: { name: object.metadata.name } })

    const { templates } = await rendered([bare(widget), bare(placing(widget)), clusters])

    expect(templates['Widget/default/web'].policy).toBe('PropagationPolicy/default/place')
  })

  test('a Secret’s stringData is under data by the time of the overrides', async () => {
    const login = { ...secret(''), stringData: { user: 'é' } }
    const under = (path) =>
      first([login, placing(login), overriding(login, replacing(path, 'eA==')), clusters])

    expect((await under('/data/password')).manifests.a.data).toEqual({ password: 'eA==', user: 'w6k=' })
    expect((await under('/stringData/user')).failed.a).toContain('/stringData/user')
  })

  test('an override can replace a field that the server fills in', async () => {
    const tweak = overriding(web, replacing('/spec/strategy/rollingUpdate/maxSurge', 0))

    const { manifests } = await first([web, placing(web), tweak, clusters])

    expect(manifests.a.spec.strategy.rollingUpdate).toEqual({ maxSurge: 0, maxUnavailable: '25%' })
  })
})

test('a dependency follows its workload, and a Secret’s changes show no value', async () => {
  const reader = deployment(2, { envFrom: [{ secretRef: { name: 'login' } }] })
  const policy = placing(reader, { clusterAffinity: { clusterNames: ['b'] } }, { propagateDeps: true })

  const { manifests, ...report } = await first([
    secret('first-word'),
    reader,
    policy,
    overriding(secret(''), replacing('/data/password', 'second-word')),
    clusters,
  ])

  expect(Object.keys(manifests)).toEqual(['b'])
  expect(report).toMatchObject({
    requiredBy: ['Deployment/shop/web'],
    changes: { b: [{ field: 'data.password' }] },
  })
  expect(JSON.stringify(report)).not.toContain('-word')
})

test('a resource model counts whole nodes', async () => {
  const modelled = cluster('a', {
    spec: { resourceModels: [{ grade: 1, ranges: [{ name: 'cpu', min: '1', max: '2' }] }] },
    summary: { allocatableModelings: [{ grade: 1, count: 3 }] },
  })
  const hungry = deployment(4, { resources: { requests: { cpu: '600m' } } })

  const { unschedulable } = await first([
    hungry,
    placing(hungry, { replicaScheduling: { replicaDivisionPreference: 'Aggregated' } }),
    modelled,
  ])

  expect(unschedulable).toContain('available replicas 3')
})

test('JSON in a field keeps its order and its spelling', async () => {
  const template = { ...widget, spec: { config: '{"b": 1.0, "2": 9007199254740993, "a": "<"}' } }
  const json = [{ subPath: '/1', operator: 'add', value: { y: true, x: null } }]

  const { manifests } = await first([
    template,
    placing(widget),
    overriding(widget, { fieldOverrider: [{ fieldPath: '/spec/config', json }] }),
    clusters,
  ])

  expect(manifests.a.spec.config).toBe('{"b":1.0,"2":9007199254740993,"a":"\\u003c","1":{"x":null,"y":true}}')
})

describe('an older release', () => {
  const idle = deployment(0, { resources: { requests: { cpu: 1 } } })
  const notReady = cluster('a', {
    spec: { taints: [{ key: 'cluster.karmada.io/not-ready', effect: 'NoExecute' }] },
  })
  const inZone = {
    clusterAffinity: {
      fieldSelector: { matchExpressions: [{ key: 'zone', operator: 'In', values: ['x'] }] },
    },
  }
  const overflowing = {
    clusterAffinities: [
      { affinityName: 'own', clusterNames: ['a'], overflowAffinities: [{ affinityName: 'spare' }] },
    ],
    replicaScheduling: { replicaDivisionPreference: 'Aggregated' },
  }

  test.each([
    ['1.15', 'sends 0 replicas everywhere', [idle, placing(idle), clusters], true],
    ['1.14', 'tolerates a cluster that is not ready', [web, placing(web), notReady], true],
    [
      '1.17',
      'wants all of a cluster’s zones',
      [web, placing(web, inZone), cluster('a', { spec: { zones: ['x', 'y'] } })],
      false,
    ],
    ['1.17', 'has no overflow', [web, placing(web, overflowing), clusters], false],
    [
      '1.18',
      'takes the old purge modes',
      [
        web,
        placing(web, {}, { propagateDeps: true, failover: { application: { purgeMode: 'Graciously' } } }),
        clusters,
      ],
      true,
    ],
  ])('%s %s', async (release, _, objects, reachesIt) => {
    expect('a' in (await first(objects, release)).manifests).toBe(reachesIt)
    expect('a' in (await first(objects)).manifests).toBe(!reachesIt)
    expect(await gapsIn(objects, release)).toContain('older-release')
  })
})

test.each([
  [{ resources: 'a: [' }, 'line 1'],
  [{ resources: yamlOf({ ...placing(web), kind: 'PropogationPolicy' }) }, 'Did you mean `PropagationPolicy`'],
  [{ resources: '', release: '0.1' }, 'release'],
  [undefined, '`resources`'],
  [
    {
      resources: JSON.stringify(
        Array.from({ length: 20_001 }, (_, n) => ({ ...widget, metadata: { name: `w${n}` } })),
      ),
    },
    'the limit is 20000',
  ],
])('bad input is a result: %#', async (request, part) => {
  expect(await render(request)).toMatchObject({ templates: {}, error: expect.stringContaining(part) })
})
