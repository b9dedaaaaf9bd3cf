import { describe, expect, test } from 'vitest'
import { builtInTargets } from '../karmada/chain/kinds.ts'
import { emptyStatus, failingMembers, inProportion, startingMembers, wellMember } from './members.ts'
import { loadModel } from './model.ts'
import { exampleOfRegexp } from './pattern-examples.ts'
import { alternativesAt, isPossible } from './possible.ts'
import { crdOf, usageOf, widget } from './testing/kinds.ts'
import { countRole, soundsFailed, soundsUnwell, soundsWell } from './vocabulary.ts'

const object = (properties, required) => ({ type: 'object', properties, required })
const text = { type: 'string' }

test('without a CRD or a sample, what the scripts read shapes the object', async () => {
  const usage = usageOf({
    'spec.template.spec.containers[].image': [],
    'status.readyReplicas': [],
    'status.phase': ['Failed', 'Serving'],
    'status.conditions[].type': ['Degraded'],
  })
  const member = wellMember(await loadModel({ target: widget, usage }))

  expect(member.spec.template.spec.containers.map(({ name }) => name)).toEqual([
    'my-containers',
    'my-containers-2',
  ])
  expect(member.status).toEqual({
    readyReplicas: 3,
    phase: 'Serving',
    conditions: [
      { type: 'Degraded', status: 'False' },
      { type: 'Ready', status: 'True' },
    ],
  })
})

test('the CRD outranks what is known of a bundled kind', async () => {
  const target = { apiVersion: 'apps.kruise.io/v1alpha1', kind: 'CloneSet' }
  const crd = crdOf({ status: object({ replicas: { type: 'integer' } }) }, target)
  const [known, defined] = await Promise.all([loadModel({ target }), loadModel({ target, crd })])

  expect([known, defined].map(({ root }) => root.at(['status', 'replicas']).presence)).toEqual([
    'always',
    'optional',
  ])
  expect([known, defined].map(emptyStatus)).toEqual([undefined, {}])
})

test('one starting member owes nothing to the samples', async () => {
  const live = [{ ...widget, metadata: { name: 'a' }, spec: { extra: 1 } }]
  const members = startingMembers(
    await loadModel({ target: widget, live, usage: usageOf({ 'spec.size': [] }) }),
  )

  expect(members.map(({ spec }) => Object.keys(spec))).toEqual([['extra', 'size'], ['size']])
})

test('a list holds no key twice, and no item lacks what it must have', async () => {
  const ports = {
    type: 'array',
    'x-kubernetes-list-type': 'map',
    'x-kubernetes-list-map-keys': ['protocol'],
    items: object({ protocol: { type: 'string', enum: ['TCP', 'UDP', 'SCTP'] } }, ['protocol']),
  }
  const { root } = await loadModel({ target: widget, crd: crdOf({ spec: object({ ports }) }) })
  const value = { spec: { ports: [{ protocol: 'TCP' }, { protocol: 'UDP' }] } }
  const conditions = (await loadModel({ target: widget })).root.at(['status', 'conditions'])
  const ready = { type: 'Ready', status: 'True' }

  expect(alternativesAt(root, value, ['spec', 'ports', 0, 'protocol'])).toEqual(['SCTP'])
  expect([[ready], [ready, ready], [{}]].map((list) => isPossible(conditions, list))).toEqual([
    true,
    false,
    false,
  ])
})

test('a failing member shows it in every sign, with a phase that the CRD allows', async () => {
  const phase = { ...text, enum: ['Running', 'Crashed', 'Pending'] }
  const crd = crdOf({ status: { ...object({ phase }), 'x-kubernetes-preserve-unknown-fields': true } })
  const { root } = await loadModel({ target: widget, crd })
  const conditions = (ready, reason) => [
    { type: 'Ready', status: ready, reason },
    { type: 'Scaling', status: 'False' },
  ]
  const status = { phase: 'Running', replicas: 3, readyReplicas: 3, unavailableReplicas: 0, synced: true }

  expect(failingMembers({ status: { ...status, conditions: conditions('True', 'Up') } }, root)).toEqual([
    {
      status: {
        ...{ phase: 'Crashed', replicas: 3, readyReplicas: 0, unavailableReplicas: 3, synced: false },
        conditions: conditions('False', 'Failing'),
      },
    },
  ])
})

test('counts follow the size of a member, and limits do not', () => {
  const status = {
    replicas: 7,
    availableReplicas: 5,
    unavailableReplicas: 2,
    maxReplicas: 9,
    collisionCount: 4,
  }

  expect(inProportion(status, 7, 3)).toEqual({
    ...status,
    replicas: 3,
    availableReplicas: 2,
    unavailableReplicas: 1,
  })
})

test.each(builtInTargets)('a built-in $kind has a typical object', async (target) => {
  const model = await loadModel({ target })

  expect(wellMember(model)).toMatchObject(model.builtIn.typical)
})

test.each(['^[A-Z]{2}-\\d{3}$', '^([0-9]+(\\.[0-9]+)?(ms|s|m|h))+$', '^(oci|https?)://.*$', '^[(a-z]+\\)$'])(
  'the example of %s matches it',
  (pattern) => expect(exampleOfRegexp(pattern)).toMatch(new RegExp(pattern)),
)

describe('the vocabulary', () => {
  test.each([
    ['Serving', 'well'],
    ['Cluster in healthy state', 'well'],
    ['UpToDate', 'well'],
    ['NOT_READY', 'failed'],
    ['InstallFailed', 'failed'],
    ['Setting up primary', 'unwell'],
    ['OutOfSync', 'unwell'],
    ['NoErrors', 'neither'],
  ])('%s is %s', (word, meaning) => {
    const unwell = soundsFailed(word) ? 'failed' : soundsUnwell(word) ? 'unwell' : 'neither'
    expect(soundsWell(word) ? 'well' : unwell).toBe(meaning)
  })

  test('tells what a number counts', () => {
    const keys = [
      'readyInstances',
      'numberUnavailable',
      'desiredHealthy',
      'active',
      'minReadySeconds',
      'port',
    ]
    expect(keys.map(countRole)).toEqual(['well', 'ill', 'total', 'well', undefined, undefined])
  })
})
