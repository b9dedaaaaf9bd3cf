import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { objectOf } from '../crd/testing/widget.ts'
import { pruned } from '../policy/manifest.ts'
import { propagate } from './propagate.ts'
import { crdWith, report, requestWith, template } from './testing/widget.ts'

const lastOf = async (request) => (await propagate(request)).snapshots.at(-1)

describe('bad input is a result that names its place', () => {
  const cyclic = {}
  cyclic.self = cyclic
  const many = Array.from({ length: 201 }, (_, n) => `c${n}`)

  test.each([
    [{ template: undefined }, '`template` is missing'],
    [{ template: '' }, '`template` holds no object'],
    [{ template: 'kind: [' }, '`template` cannot be read: line 1'],
    [{ template: 'apiVersion: a/v1\nkind: Widget' }, 'metadata.name'],
    [{ customizations: 'a: [' }, '`customizations` cannot be read'],
    [{ others: 'a: 1' }, '`others` cannot be read: line 1'],
    [{ crd: 'a: 1' }, 'The CRD cannot be read'],
    [
      { crd: crdWith(objectOf({})), template: JSON.stringify({ ...template, spec: { replicas: 'x' } }) },
      'spec.replicas',
    ],
    [{ placement: { type: 'Spread' } }, '`placement.type`'],
    [{ placement: { type: 'Divided', weights: { a: -1 } } }, '`placement.weights.a`'],
    [{ placement: { type: 'Duplicated', clusters: ['a', 'a'] } }, 'named twice'],
    [{ placement: { type: 'Duplicated', clusters: many } }, 'At most 200 clusters'],
    [{ steps: [{ explode: 1 }] }, 'exactly one of'],
    [{ steps: [{}] }, '`steps.0`'],
    [{ steps: [{ editTemplate: cyclic }] }, '`steps.0.editTemplate`'],
    [{ steps: [{ others: '[' }] }, '`steps.0.others`'],
    [{ steps: Array(501).fill({ editTemplate: {} }) }, 'At most 500 steps'],
    [{ release: '0.1' }, 'The release must be'],
  ])('%#: $1', async (change, part) => {
    expect((await propagate({ ...requestWith(), ...change })).error).toContain(part)
  })

  test.each([undefined, null, 'text'])('%s', async (request) => {
    expect((await propagate(request)).error).toContain('must be an object')
  })

  test('a patch of any shape is applied or refused', async () => {
    const value = fc.jsonValue({ maxDepth: 2 })
    const metadata = fc.oneof(
      value,
      fc.dictionary(fc.constantFrom('name', 'labels', 'annotations', 'generation'), value),
    )
    const patch = fc.record({ metadata, spec: value, status: value, kind: value }, { requiredKeys: [] })
    const property = fc.asyncProperty(patch, patch, async (editTemplate, patch) => {
      const steps = [{ editTemplate }, { editMember: { cluster: 'member1', patch } }]
      expect((await propagate(requestWith({}, steps))).snapshots).toHaveLength(3)
    })
    await fc.assert(property, { seed: 16, numRuns: 30 })
  })
})

test('a step that cannot happen changes nothing, and says why', async () => {
  const steps = [report('member9', {}), { editTemplate: { spec: { replicas: 'many' } } }]
  const { snapshots } = await propagate({ ...requestWith({}, steps), crd: crdWith(objectOf({})) })

  expect(snapshots[1]).toEqual({ ...snapshots[0], refused: expect.stringContaining('member9') })
  expect(snapshots[2]).toEqual({ ...snapshots[0], refused: expect.stringContaining('spec.replicas') })
})

test('what is not modelled is listed', async () => {
  const { notChecked } = await propagate({
    template: 'apiVersion: apps.kruise.io/v1alpha1\nkind: CloneSet\nmetadata: { name: c }',
    placement: { type: 'Duplicated', clusters: ['a'] },
    gates: ['Failover'],
  })

  expect(new Set(notChecked.map(({ id }) => id))).toEqual(
    new Set(['bundled-not-imported', 'gate-not-modelled']),
  )
})

test('in a large fleet, a script that reads its cluster still gets its own call', async () => {
  const clusters = Array.from({ length: 11 }, (_, n) => `c${n + 10}`)
  const InterpretStatus = `function ReflectStatus(obj)
    return { from = obj.metadata.annotations["work.karmada.io/namespace"] }
  end`
  const { binding } = await lastOf({
    ...requestWith({ InterpretStatus }),
    placement: { type: 'Duplicated', clusters },
  })

  expect(binding.aggregatedStatus.map(({ status }) => status.from)).toEqual(
    clusters.map((name) => `karmada-es-${name}`),
  )
})

test('a member whose annotations Retain replaced is not heard of again', async () => {
  const Retain = 'function Retain(desired) desired.metadata.annotations = { mine = "yes" } return desired end'
  const steps = [
    report('member1', { readyReplicas: 5 }),
    { editTemplate: { spec: { image: 'b' } } },
    report('member1', {}),
  ]

  expect((await lastOf(requestWith({ Retain }, steps))).template.status).toEqual({ readyReplicas: 5 })
})

test.each([
  ['1.14.0', 7],
  ['1.14.1', 8],
])('on Karmada %s, a duplicated member runs %i', async (release, replicas) => {
  const ReviseReplica = 'function ReviseReplica(obj, count) obj.spec.replicas = count + 1 return obj end'
  const placement = { type: 'Duplicated', clusters: ['a'] }

  expect((await lastOf({ ...requestWith({ ReviseReplica }), placement, release })).members.a.spec).toEqual({
    replicas,
  })
})

test.each([
  [
    'Job',
    {
      spec: { ttlSecondsAfterFinished: 1, template: { metadata: { labels: { 'job-name': 'j', app: 'a' } } } },
    },
    { spec: { template: { metadata: { labels: { app: 'a' } } } } },
  ],
  ['Service', { spec: { clusterIP: '10.0.0.1', clusterIPs: ['10.0.0.1'] } }, { spec: {} }],
  ['Service', { spec: { clusterIP: 'None' } }, { spec: { clusterIP: 'None' } }],
  [
    'ServiceAccount',
    { secrets: [{ name: 'n-token-a' }, { name: 'n-token-b' }] },
    { secrets: [{ name: 'n-token-b' }] },
  ],
])('a %s is pruned before it is sent', (kind, fields, left) => {
  const object = { kind, metadata: { name: 'n', uid: 'u', finalizers: ['f'] }, status: {}, ...fields }

  expect(pruned(object)).toEqual({ kind, metadata: { name: 'n' }, ...left })
})

test('the API servers complete Kubernetes’ own kinds, and keep their immutable fields', async () => {
  const pods = (image) => ({ spec: { containers: [{ name: 'app', image }] } })
  const spec = { selector: { matchLabels: { app: 'a' } }, template: pods('app:1') }
  const daemonSet = { ...template, apiVersion: 'apps/v1', kind: 'DaemonSet', spec }
  const steps = [
    { editTemplate: { spec: { template: pods('app:2') } } },
    { editTemplate: { spec: { selector: null } } },
  ]

  const { members, refused } = await lastOf({
    ...requestWith({}, steps),
    template: JSON.stringify(daemonSet),
  })

  expect(members.member1).toMatchObject({
    metadata: { generation: 2, annotations: { 'deprecated.daemonset.template.generation': '2' } },
    status: { numberReady: 0 },
  })
  expect(refused).toContain('spec.selector')
})

test('a template that no given customization targets is not passed off as checked', async () => {
  const { notChecked } = await propagate({
    ...requestWith(),
    template: JSON.stringify({ ...template, kind: 'Wdget' }),
  })

  expect(notChecked).toMatchObject([{ id: 'target-mismatch' }])
})
