import { describe, expect, test } from 'vitest'
import { objectOf } from '../../crd/testing/widget.ts'
import { reportOn } from '../picture/timeline.ts'
import { crdWith, draftWith, observed, template } from '../testing/widget.ts'
import { play } from './play.ts'
import { readPolicy } from './policy.ts'
import { Stage } from './stage.ts'
import { defaultFleet, fleetOf } from './stories.ts'

async function scenesOf(fleet, { scripts, crd = '', ...samples } = {}) {
  const installation = { customizations: [draftWith(scripts)], crd, gates: [] }
  const stage = await Stage.load(
    installation,
    { desired: template, observed, ...samples },
    { budget: 60_000 },
  )
  return play(stage, { ...defaultFleet, ...fleet }).scenes
}

const statusesIn = (scenes) => [...scenes.at(-1).moment.clusters.values()].map(({ object }) => object?.status)
const lastReport = (scenes, names = []) => reportOn(scenes, scenes.length - 1, names)

describe('generated members', () => {
  test('report no more replicas than they run', async () => {
    const status = {
      replicas: 7,
      availableReplicas: 5,
      unavailableReplicas: 2,
      revision: 7,
      observedGeneration: 9,
    }

    const statuses = statusesIn(await scenesOf({}, { observed: { ...template, status } }))

    expect(statuses).toEqual([
      { replicas: 3, availableReplicas: 2, unavailableReplicas: 1, revision: 7, observedGeneration: 1 },
      { replicas: 2, availableReplicas: 1, unavailableReplicas: 1, revision: 7, observedGeneration: 1 },
      { replicas: 2, availableReplicas: 1, unavailableReplicas: 1, revision: 7, observedGeneration: 1 },
    ])
  })

  test('fail in the words of their own status, with a phase that the CRD allows', async () => {
    const status = { readyReplicas: 7, phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] }
    const phase = { type: 'string', enum: ['Running', 'Degraded'] }
    const crd = crdWith(objectOf({ phase }, { 'x-kubernetes-preserve-unknown-fields': true }))

    const [failed] = statusesIn(
      await scenesOf({ story: 'failing-member' }, { observed: { ...template, status }, crd }),
    )

    expect(failed).toEqual({
      readyReplicas: 0,
      phase: 'Degraded',
      conditions: [{ type: 'Ready', status: 'False' }],
    })
  })

  test.each([
    'readyReplicas: 1',
    'status:\n  readyReplicas: 1',
    'apiVersion: a/v1\nkind: A\nstatus: { readyReplicas: 1 }',
  ])('give way to a real status: %j', async (yaml) => {
    const scenes = await scenesOf({ story: [{ kind: 'report', cluster: 'member2', yaml }] })

    expect(statusesIn(scenes)).toEqual([undefined, { readyReplicas: 1 }, undefined])
    expect(scenes[1].generated).toBeUndefined()
  })
})

test('scaling changes the field that GetReplicas reads', async () => {
  const scripts = {
    InterpretReplica: 'function GetReplicas(obj) return obj.spec.pool.size end',
    ReviseReplica: '',
  }
  const desired = { ...template, spec: { port: 7, pool: { size: 7 } } }

  expect((await scenesOf({ story: 'scale' }, { scripts, desired }))[2].generated).toEqual({
    spec: { pool: { size: 10 } },
  })
})

test('failover moves the failed member’s share to the others', async () => {
  const { clusters, template } = lastReport(await scenesOf({ story: 'failover' })).picture

  expect(clusters.map(({ name, replicas, standing }) => [name, replicas, standing]).sort()).toEqual([
    ['member1', undefined, 'No Work'],
    ['member2', 4, 'Healthy'],
    ['member3', 3, 'Healthy'],
  ])
  expect(template.status.at(-1)).toEqual({ change: 'added', text: '  readyReplicas: 7' })
})

test('a step’s changes are told field by field, and a condition by its type', async () => {
  const status = { readyReplicas: 7, conditions: [{ type: 'Ready', status: 'True' }] }

  const scenes = await scenesOf({ story: 'failing-member' }, { observed: { ...template, status } })

  const changes = lastReport(scenes).picture.clusters.map((cluster) =>
    cluster.changes.join('; ').replace(/\s/g, ' '),
  )
  expect(changes).toEqual(['Ready: "True" → "False"; readyReplicas: 3 → 0', '', ''])
})

test('a dead member stays Healthy behind a failing ReflectStatus, and the picture says so', async () => {
  const InterpretStatus = `function ReflectStatus(obj)
    if obj.status and obj.status.readyReplicas == 0 then error("none") end
    return obj.status or {}
  end`

  const { picture, causes } = lastReport(
    await scenesOf({ story: 'failing-member' }, { scripts: { InterpretStatus } }),
  )

  expect(picture.clusters[0]).toMatchObject({ standing: 'Healthy', isStale: true })
  expect(causes).toMatchObject([
    { kind: 'fails', operation: 'InterpretStatus', clusters: ['member1'], line: 2 },
  ])
})

test.each([
  [{ kind: 'report', yaml: 'a: [' }, 'line 1'],
  [{ kind: 'editTemplate', yaml: '- 1' }, 'must be a map'],
  [{ kind: 'leave', cluster: 'gone' }, 'no cluster gone'],
])('a step that cannot be taken says why, and the story goes on: %j', async (step, why) => {
  const scenes = await scenesOf({ story: [step, { kind: 'report' }] })

  expect(scenes[1].moment.refused).toContain(why)
  expect(scenes[2].moment.template.status).toEqual({ readyReplicas: 7 })
})

test('a fleet in the format’s first form shows the same clusters', async () => {
  const live = JSON.stringify({ ...template, spec: { replicas: 3 }, status: { readyReplicas: 40 } })
  const members = [
    { name: 'a', state: 'healthy', replicas: 3, live },
    { name: 'b', state: 'just-created' },
    { name: 'c', state: 'not-applied' },
    { name: 'd', state: 'behind' },
  ]
  const fleet = fleetOf({ members, componentGate: true }, () => 7)

  const scenes = await scenesOf(fleet)

  expect(fleet.componentGate).toBe(true)
  expect(lastReport(scenes).picture.clusters.map(({ name, replicas }) => `${name} ${replicas}`)).toEqual([
    'a 3',
    'b 2',
    'c 1',
    'd 1',
  ])
  expect(statusesIn(scenes)).toEqual([
    { readyReplicas: 40 },
    undefined,
    undefined,
    { observedGeneration: 0, readyReplicas: 1 },
  ])
  expect(lastReport(scenes).causes).toMatchObject([{ kind: 'not-applied', clusters: ['c'] }])
})

describe('a pasted policy', () => {
  const read = (spec) => readPolicy(JSON.stringify({ kind: 'PropagationPolicy', spec }), ['old'])
  const clusterAffinity = { clusterNames: ['a', 'b', 'c'], exclude: ['c'] }

  test('sets the clusters and weights, and lists what it ignored', () => {
    const staticWeightList = [{ targetCluster: { clusterNames: ['a'] }, weight: 2 }]
    const replicaScheduling = { replicaSchedulingType: 'Divided', weightPreference: { staticWeightList } }
    const placement = {
      clusterAffinity: { ...clusterAffinity, labelSelector: {} },
      replicaScheduling,
      spreadConstraints: [],
    }

    expect(read({ placement, propagateDeps: true, failover: {} })).toEqual({
      placement: {
        type: 'Divided',
        clusters: [
          { name: 'a', weight: 2 },
          { name: 'b', weight: 0 },
        ],
        propagateDeps: true,
      },
      ignored: ['failover', 'spreadConstraints', 'clusterAffinity.labelSelector'],
      assumed: [],
    })
  })

  test('is Duplicated unless it says otherwise', () => {
    expect(read({ placement: { clusterAffinity } }).placement).toMatchObject({
      type: 'Duplicated',
      propagateDeps: false,
    })
  })

  test('says what stands in for dynamic weights and unnamed clusters', () => {
    const { placement, assumed } = read({
      placement: { replicaScheduling: { replicaDivisionPreference: 'Aggregated' } },
    })

    expect(placement.clusters).toEqual([{ name: 'old', weight: 1 }])
    expect(assumed).toHaveLength(2)
  })

  test('must be one', () => {
    expect(readPolicy('kind: Deployment', []).error).toContain('no PropagationPolicy')
  })
})
