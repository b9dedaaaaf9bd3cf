import fc from 'fast-check'
import { expect, test } from 'vitest'
import { schedule } from './schedule.ts'
import {
  addOn,
  asYaml,
  binding,
  cluster,
  clusterSet,
  exactly,
  placement,
  score,
} from './testing/resources.ts'

const now = '2026-03-10T12:00:00Z'
const run = (...resources) => schedule({ resources: asYaml(...resources), now })
const requiring = (...celExpressions) => ({
  predicates: [{ requiredClusterSelector: { celSelector: { celExpressions } } }],
})

test('a List, a JSON array and documents give the same answer', async () => {
  const items = [
    placement({ numberOfClusters: 1, ...exactly(addOn()) }),
    cluster('a'),
    cluster('b'),
    score('b', { headroom: 1 }),
  ]
  for (const resources of [asYaml(...items), asYaml({ kind: 'List', items }), JSON.stringify(items)]) {
    expect(await schedule({ resources, now })).toMatchObject({ decisions: ['b'] })
  }
})

test('a Placement is chosen by name, and the first is the default', async () => {
  const resources = asYaml(placement({ numberOfClusters: 0 }), placement({}, 'all'), cluster('a'))
  expect(await schedule({ resources })).toMatchObject({ decisions: [] })
  expect(await schedule({ resources, placement: 'all' })).toMatchObject({ decisions: ['a'] })
  expect(await schedule({ resources, placement: 'none' })).toEqual({
    error: 'the resources hold no Placement named none',
  })
})

test('CEL sees a cluster as the hub’s Go type prints it', async () => {
  const spec = requiring(
    'managedCluster.status.allocatable.memory == "1Gi" && managedCluster.status.allocatable.cpu == "4"',
    '!managedCluster.spec.hubAcceptsClient && !has(managedCluster.metadata.labels)',
  )
  const status = { allocatable: { memory: '1024Mi', cpu: 4 } }
  expect(await run(placement(spec), cluster('a', { labels: {}, status }))).toMatchObject({ decisions: ['a'] })
})

test('a toleration of more than 292 years overflows, as on a hub', async () => {
  const tainted = cluster('a', { spec: { taints: [{ key: 'down', effect: 'NoSelect', timeAdded: now }] } })
  const tolerating = (tolerationSeconds) =>
    placement({ tolerations: [{ operator: 'Exists', tolerationSeconds }] })
  expect(await run(tolerating(9e9), tainted)).toMatchObject({ decisions: ['a'] })
  expect(await run(tolerating(1e10), tainted)).toMatchObject({ decisions: [] })
})

const badSelector = { labelSelector: { matchExpressions: [{ key: 'a', operator: 'Is' }] } }

test.each([
  [
    [
      placement(),
      binding('s'),
      clusterSet('s', { clusterSelector: { selectorType: 'LabelSelector', ...badSelector } }),
    ],
    /^failed to get clusters from ClusterSet "s": "Is"/,
  ],
  [
    [
      placement({
        decisionStrategy: {
          groupStrategy: { decisionGroups: [{ groupName: 'canary', groupClusterSelector: badSelector }] },
        },
      }),
    ],
    /^"Is" is not a valid/,
  ],
  [[placement({}, 'a'.repeat(64))], /must be no more than 63 bytes$/],
  [[placement({ numberOfClusters: '2' })], /is invalid: spec.numberOfClusters: .* must be of type integer/],
  [
    [placement(), cluster('a', { labels: { tier: 1 } })],
    /is invalid: metadata.labels.tier: .*must be a string/,
  ],
  [[placement(), cluster(undefined)], /metadata.name: Required value/],
])('fault %#', async (resources, expected) => {
  expect((await run(...resources)).error).toMatch(expected)
})

test('a bad time or a broken file is an error', async () => {
  expect((await schedule({ resources: '', now: 'noon' })).error).toMatch(/RFC 3339/)
  expect((await schedule({ resources: 'a:\n\tb: 1', now })).error).toMatch(/^line 2, column 1: /)
})

test('any value in any field gives a result or an error', async () => {
  const resources = [
    placement({
      numberOfClusters: 1,
      tolerations: [{ operator: 'Exists', tolerationSeconds: 5 }],
      ...requiring('true'),
      ...exactly(addOn(), { scoreCoordinate: { builtIn: 'ResourceAllocatableCPU' } }),
    }),
    cluster('a', {
      labels: { a: 'b' },
      spec: { taints: [{ key: 'k', effect: 'NoSelect', timeAdded: now }] },
      status: { allocatable: { cpu: 1 }, capacity: { cpu: 1 }, clusterClaims: [{ name: 'n', value: 'v' }] },
    }),
    score('a', { headroom: 1 }, now),
    clusterSet('s', { clusterSelector: { selectorType: 'LabelSelector', labelSelector: {} } }),
    binding('s'),
  ]
  const anything = fc.oneof(
    fc.constantFrom(null, '', [], {}, [null], '__proto__', -1),
    fc.jsonValue({ maxDepth: 1 }),
  )
  await fc.assert(
    fc.asyncProperty(fc.nat(110), anything, async (target, replacement) => {
      let visited = 0
      const text = JSON.stringify(resources, (_key, value) => (visited++ === target ? replacement : value))
      const result = await schedule({ resources: text, now })
      expect(result.error ?? result.decisions).toBeDefined()
    }),
    { seed: 1, numRuns: 1000 },
  )
})
