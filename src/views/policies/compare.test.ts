import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  clusters,
  deployment,
  divided,
  overriding,
  placing,
  replacing,
  secret,
  yamlOf,
} from '../../policy/testing/objects.ts'
import { compareManifests } from './compare.ts'

const web = deployment(3, {}, { uid: 'u' })
const compared = (...sides) =>
  compareManifests(...sides.map((objects) => [{ path: 'all.yaml', text: yamlOf(...objects) }]), {})

test('new weights show as each member’s change', async () => {
  const { changes } = await compared(
    [web, placing(web, divided({ a: 2, b: 1 })), clusters],
    [web, placing(web, divided({ a: 1, c: 2 })), clusters],
  )

  expect(changes).toMatchObject([
    {
      clusters: ['a'],
      change: 'changed',
      fields: [{ field: 'spec.replicas', before: 2, after: 1, by: expect.stringContaining('ReviseReplica') }],
    },
    { clusters: ['b'], change: 'removed', reason: 'It is left out: its share is 0.' },
    { clusters: ['c'], change: 'added' },
  ])
})

test('a policy that is now refused is named', async () => {
  const { refused, changes } = await compared(
    [web, placing(web), clusters],
    [web, placing(web, { clusterAffinty: {} }), clusters],
  )

  expect(refused).toMatchObject([{ policy: 'PropagationPolicy/shop/place' }])
  expect(changes).toMatchObject([{ clusters: ['a', 'b', 'c'], change: 'removed' }])
})

test('what cannot be rendered is never called unchanged or removed', async () => {
  const named = { clusterAffinity: { clusterNames: ['a'] } }
  const labelled = {
    clusterAffinity: { ...named.clusterAffinity, labelSelector: { matchLabels: { env: 'prod' } } },
  }
  const idsIn = ({ notChecked }) => notChecked.map(({ id }) => id)

  const changed = await compared([web, placing(web, named)], [web, placing(web, labelled)])

  expect(changed.changes).toEqual([])
  expect(idsIn(changed)).toContain('unfinished')
  expect(idsIn(await compared([web, placing(web, labelled)], [web, placing(web, labelled)]))).not.toContain(
    'unfinished',
  )
})

test('no value of a Secret is shown, wherever it stands and whatever changes it', async () => {
  const holders = (word) => [
    secret(word),
    { ...secret('x'), stringData: { key: word } },
    { ...secret('x'), stringData: word },
    {
      ...secret('x'),
      metadata: {
        ...secret('').metadata,
        annotations: { 'kubectl.kubernetes.io/last-applied-configuration': word },
      },
    },
  ]
  const overriders = (word) => [
    {},
    replacing('/data', { other: word }),
    replacing('/data/key', word),
    replacing('/kind', 'ConfigMap'),
    { plaintext: [{ operator: 'add', path: '/stringdata', value: { key: word } }] },
    { plaintext: [{ operator: 'remove', path: '/metadata' }] },
    {
      fieldOverrider: [
        { fieldPath: '/data/password', yaml: [{ operator: 'remove', subPath: '/a', value: word }] },
      ],
    },
  ]
  const side = (word) =>
    fc
      .tuple(fc.constantFrom(...holders(word)), fc.constantFrom(...overriders(word)))
      .map(([login, each]) => [login, placing(login), overriding(login, each), clusters[0]])
  const property = fc.asyncProperty(side('hunter-one'), side('hunter-two'), async (before, after) => {
    expect(JSON.stringify(await compared(before, after))).not.toMatch(/hunter|aHVudGVy/)
  })
  await fc.assert(property, { seed: 30, numRuns: 200 })
})
