import { describe, expect, test } from 'vitest'
import { objectOf } from '../../crd/testing/widget.ts'
import { clusters, divided, overriding, placing, replacing, yamlOf } from '../../policy/testing/objects.ts'
import { parseWorkspace } from '../../workspace/format.ts'
import { blankWorkspaces } from '../../workspace/workspace.ts'
import { detailOf } from '../picture/detail.ts'
import { reportOn } from '../picture/timeline.ts'
import { defaultFleet } from '../stored.ts'
import { crdWith, draftWith, observed, template } from '../testing/widget.ts'
import { play } from './play.ts'
import { Stage } from './stage.ts'

async function playing(fleet, { scripts, crd = '', release, ...samples } = {}) {
  const installation = { customizations: [draftWith(scripts)], crd, release, gates: [] }
  const stage = await Stage.load(
    installation,
    { desired: template, observed, ...samples },
    { totalSteps: 1e8 },
  )
  return play(stage, { ...defaultFleet, ...fleet })
}

const scenesOf = async (...args) => (await playing(...args)).scenes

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

test('a fleet of format 1 shows the same clusters', async () => {
  const live = JSON.stringify({ ...template, spec: { replicas: 3 }, status: { readyReplicas: 40 } })
  const members = [
    { name: 'a', state: 'healthy', replicas: 3, live },
    { name: 'b', state: 'just-created' },
    { name: 'c', state: 'not-applied' },
    { name: 'd', state: 'behind' },
  ]
  const samples = { ...blankWorkspaces.karmada.samples, desired: JSON.stringify(template) }
  const stored = {
    rulepad: 1,
    ...blankWorkspaces.karmada,
    draft: draftWith(),
    samples,
    members,
    componentGate: true,
  }
  const { fleet } = parseWorkspace(JSON.stringify(stored), 'It').workspace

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

const sharesIn = (scenes) =>
  scenes.at(-1).moment.binding.clusters.map(({ name, replicas }) => `${name} ${replicas}`)

describe('real policies', () => {
  const under = (...policies) => ({ policies: yamlOf(...policies, clusters) })

  test.each([
    [divided({ a: 2, '*': 1 }), ['a 3', 'b 2', 'c 2']],
    [
      {
        replicaScheduling: { replicaDivisionPreference: 'Aggregated' },
        spreadConstraints: [{ maxGroups: 1 }],
      },
      ['a 7'],
    ],
  ])('divide as Karmada does: %j', async (placement, shares) => {
    expect(sharesIn(await scenesOf(under(placing(template, placement))))).toEqual(shares)
  })

  test('that Karmada refuses place nothing', async () => {
    const policy = placing(template, { replicaScheduling: { replicaSchedulingType: 'duplicated' } })

    expect((await playing(under(policy))).error).toContain('Unsupported value: "duplicated"')
  })

  test('send a story’s failure to a cluster that has the object', async () => {
    const fleet = { ...under(placing(template, { clusterAffinity: { exclude: ['a'] } })), story: 'failover' }

    const scenes = await scenesOf(fleet)

    expect(sharesIn(scenes)).toEqual(['c 7'])
    expect(lastReport(scenes).picture.clusters[0]).toMatchObject({ name: 'a', leftOut: 'it is excluded' })
  })

  test('give each changed field its author', async () => {
    const tweak = overriding(template, { labelsOverrider: [{ operator: 'add', value: { tier: 'edge' } }] })
    const [{ moment }] = await scenesOf(under(placing(template, divided()), tweak))

    expect(
      detailOf(moment, moment, { cluster: 'b' })
        .manifest.changes.map(({ by }) => by)
        .sort(),
    ).toEqual([
      expect.stringMatching(/^OverridePolicy\/shop\/tweak overrideRules\[0\].*, line \d+$/),
      'ReviseReplica of widget, line 2',
    ])
    expect(moment.clusters.get('b').object.metadata.labels.tier).toBe('edge')
  })

  test('cost a cluster its Work when an override fails there', async () => {
    const tweak = overriding(template, replacing('/spec/colour', 'red'), { clusterNames: ['c'] })

    const { causes, picture } = lastReport(await scenesOf(under(placing(template), tweak)))

    expect(causes).toMatchObject([{ kind: 'override-fails', clusters: ['c'] }])
    expect(picture.clusters.map(({ standing }) => standing)).toEqual(['Healthy', 'Healthy', 'No Work'])
  })
})

describe('the chosen release', () => {
  test('reaches the scripts', async () => {
    const scripts = {
      InterpretReplica: 'function GetReplicas() return require("kube").getResourceQuantity("3") end',
    }

    expect(lastReport(await scenesOf({}, { scripts })).causes).toEqual([])
    expect(lastReport(await scenesOf({}, { scripts, release: '1.10' })).causes).toMatchObject([
      { kind: 'fails' },
    ])
  })

  test('reaches the division', async () => {
    const fleet = { policies: yamlOf(placing(template, divided({ a: 9, b: 4, c: 2 })), clusters) }

    expect(sharesIn(await scenesOf(fleet))).toEqual(['a 4', 'b 2', 'c 1'])
    expect(sharesIn(await scenesOf(fleet, { release: '1.15' }))).toEqual(['a 5', 'b 2'])
  })

  test('decides whether 0 replicas keep their Works', async () => {
    const scripts = {
      InterpretReplica: 'function GetReplicas() return 0, { resourceRequest = { cpu = "1" } } end',
    }

    expect(sharesIn(await scenesOf({}, { scripts }))).toEqual([])
    expect(sharesIn(await scenesOf({}, { scripts, release: '1.15' }))).toHaveLength(3)
  })
})
