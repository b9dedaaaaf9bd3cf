import { describe, expect, test } from 'vitest'
import { runCases } from '../karmada/cases/run.ts'
import { toYaml } from '../kube/to-yaml.ts'
import { MAX_MEMBERS, splitReplicas, withNewMember } from './members.ts'
import { reportOn } from './report.ts'
import { detailOf } from './step-detail.ts'
import { fleetWith, observed, samples, scripts, template } from './testing/widget.ts'

const failing = (name) => `function ${name}() error("boom") end`
const one = (state, more = {}) => [{ name: 'east', state, ...more }]
const many = (count) => Array.from({ length: count }, (_, i) => ({ name: `m${i}`, state: 'healthy' }))
const components = {
  InterpretComponent: 'function GetComponents() return {{ name = "a", replicas = 1 }} end',
}

describe('what each step is given', () => {
  const { binding, clusters, aggregate, status } = fleetWith()
  const [{ steps, live }] = clusters

  test('replicas and dependencies are read from the template as it is stored', () => {
    expect(binding.steps.InterpretReplica.args).toEqual({ desired: template })
    expect(binding.steps.InterpretDependency.args).toEqual({ desired: template })
  })

  test('ReviseReplica gets the template and the count of its cluster', () => {
    expect(clusters.map((cluster) => cluster.steps.ReviseReplica.args)).toEqual(
      [3, 2, 2].map((replicas) => ({ desired: template, replicas })),
    )
  })

  test('Retain gets the revised, pruned manifest with the metadata that Karmada keeps, and the live object', () => {
    expect(steps.Retain.args.observed).toBe(live)
    expect(steps.Retain.args.desired).toEqual({
      apiVersion: 'example.io/v1',
      kind: 'Widget',
      metadata: {
        name: 'web',
        namespace: 'shop',
        resourceVersion: '555',
        finalizers: ['example.io/member'],
        ownerReferences: observed.metadata.ownerReferences,
        labels: { app: 'web', zone: 'east', 'karmada.io/managed': 'true' },
        annotations: {
          'resourcebinding.karmada.io/name': 'web-widget',
          'resourcebinding.karmada.io/namespace': 'shop',
          'resourcetemplate.karmada.io/generation': '4',
          'work.karmada.io/namespace': 'karmada-es-member1',
        },
      },
      spec: { replicas: 3 },
    })
  })

  test('a label that Karmada once wrote and the template dropped is not kept', () => {
    const annotations = { 'resourcetemplate.karmada.io/managed-labels': 'app,zone' }
    const live = toYaml({ ...observed, metadata: { ...observed.metadata, annotations } })
    const { desired } = fleetWith({}, one('healthy', { live })).clusters[0].steps.Retain.args
    expect(desired.metadata.labels).toEqual({ app: 'web', 'karmada.io/managed': 'true' })
  })

  test('status and health are both read from the live object, which counts generations for itself', () => {
    expect(steps.InterpretStatus.args).toEqual({ observed: live })
    expect(steps.InterpretHealth.args).toEqual({ observed: live })
    expect(live).toMatchObject({
      metadata: { generation: 9 },
      spec: { replicas: 3, port: 31000 },
      status: { observedGeneration: 9, readyReplicas: 3, pending: 1 },
    })
  })

  test('AggregateStatus gets the template with its old status, and what ReflectStatus returned', () => {
    expect(aggregate.args.desired).toEqual(template)
    expect(aggregate.args.items[0]).toEqual({
      clusterName: 'member1',
      status: { readyReplicas: 3 },
      applied: true,
      health: 'Healthy',
    })
    expect(status).toEqual({ readyReplicas: 7 })
  })

  test('items are sorted by cluster name, and are nil when there is no cluster', () => {
    const members = ['m2', 'm10', 'a'].map((name) => ({ name, state: 'healthy' }))
    expect(fleetWith({}, members).aggregate.args.items.map((item) => item.clusterName)).toEqual([
      'a',
      'm10',
      'm2',
    ])
    expect(fleetWith({}, []).aggregate.args.items).toBeUndefined()
  })

  test('GetComponents is called only behind its gate, and then instead of GetReplicas', () => {
    const outcomes = (componentGate) => {
      const { steps } = fleetWith(components, one('healthy'), { componentGate }).binding
      return [steps.InterpretComponent.outcome, steps.InterpretReplica.outcome]
    }
    expect(outcomes(false)).toEqual(['skipped', 'ran'])
    expect(outcomes(true)).toEqual(['ran', 'skipped'])
  })

  test.each([
    ['no replicas', { InterpretReplica: 'function GetReplicas() return 0, nil end' }, 'skipped'],
    [
      'only requirements',
      { InterpretReplica: 'function GetReplicas() return 0, { namespace = "a" } end' },
      'ran',
    ],
    ['only components', components, 'ran'],
  ])('ReviseReplica, for a binding with %s', (_, changed, outcome) => {
    const { clusters } = fleetWith(changed, one('healthy'), { componentGate: true })
    expect(clusters[0].steps.ReviseReplica.outcome).toBe(outcome)
  })
})

test.each([
  ['reads it', 'local name = obj.metadata.annotations["work.karmada.io/namespace"] return { name:sub(-1) }'],
  [
    'walks over it',
    'local all = "" for _, v in pairs(obj.metadata.annotations) do all = all .. v end return { all:sub(-1) }',
  ],
  ['returns it', 'return obj.metadata'],
])('clusters that differ only in name get their own answers from a script that %s', (_, body) => {
  const { items } = fleetWith({ InterpretStatus: `function ReflectStatus(obj) ${body} end` }).aggregate.args
  expect(items[1].status).not.toEqual(items[2].status)
})

describe('member states', () => {
  test('a new object has no status and is not retained', () => {
    const [{ live, steps, item }] = fleetWith({}, one('just-created')).clusters
    expect(live.status).toBeUndefined()
    expect(steps.Retain.outcome).toBe('skipped')
    expect(item).toEqual({ clusterName: 'east', status: {}, applied: true, health: 'Unhealthy' })
  })

  test('an unapplied item has a message, and neither `applied` nor a status', () => {
    expect(fleetWith({}, one('not-applied')).clusters[0].item).toEqual({
      clusterName: 'east',
      appliedMessage: expect.stringContaining('Failed to apply all manifests'),
      health: 'Unknown',
    })
  })

  test('a member that is behind has a status for its previous generation', () => {
    const [{ live, item }] = fleetWith({}, one('behind')).clusters
    expect([live.metadata.generation, live.status.observedGeneration]).toEqual([10, 9])
    expect(item.health).toBe('Unhealthy')
  })

  test('a typed live object is used as it is', () => {
    const typed = { ...observed, status: { readyReplicas: 42 } }
    const fleet = fleetWith({}, one('healthy', { live: toYaml(typed) }))
    expect(fleet.clusters[0].live).toEqual(typed)
    expect(fleet.status).toEqual({ readyReplicas: 42 })
  })

  test.each([
    ['spec: [', 'yaml-syntax'],
    ['{ apiVersion: v1, kind: Pod }', 'target-mismatch'],
  ])('the live object %s is reported on its cluster alone', (live, id) => {
    const { clusters } = fleetWith({}, [...one('healthy', { live }), ...many(1)])
    expect(clusters.map(({ liveProblem, item }) => [liveProblem?.id, item?.health])).toEqual([
      [id, undefined],
      [undefined, 'Healthy'],
    ])
  })
})

describe('unset operations', () => {
  test('without GetReplicas or ReviseReplica each cluster gets the template’s own count', () => {
    for (const unset of [{ InterpretReplica: '' }, { ReviseReplica: '' }]) {
      expect(fleetWith(unset).clusters.map(({ manifest }) => manifest.spec.replicas)).toEqual([7, 7, 7])
    }
  })

  test('without ReflectStatus the whole status is passed, and without InterpretHealth all is healthy', () => {
    const members = [...one('behind'), { name: 'new', state: 'just-created' }]
    expect(fleetWith({ InterpretStatus: '', InterpretHealth: '' }, members).aggregate.args.items).toEqual([
      {
        clusterName: 'east',
        applied: true,
        health: 'Healthy',
        status: { ...observed.status, readyReplicas: 4 },
      },
      { clusterName: 'new', applied: true, health: 'Healthy' },
    ])
  })

  test('without AggregateStatus the template’s status is untouched', () => {
    expect(fleetWith({ AggregateStatus: '' }).status).toEqual(template.status)
  })
})

describe('errors', () => {
  const itemWith = (changed) => fleetWith(changed, one('healthy')).clusters[0].item

  test('GetReplicas: no binding, so nothing else runs', () => {
    const { clusters, aggregate } = fleetWith({ InterpretReplica: failing('GetReplicas') })
    const steps = [...clusters.flatMap((cluster) => Object.values(cluster.steps)), aggregate]
    expect(new Set(steps.map(({ outcome }) => outcome))).toEqual(new Set(['skipped']))
  })

  test('GetDependencies: the object is propagated all the same', () => {
    expect(itemWith({ InterpretDependency: failing('GetDependencies') }).health).toBe('Healthy')
  })

  test('ReviseReplica: that cluster alone is skipped', () => {
    const ReviseReplica = 'function ReviseReplica(obj, n) assert(n < 3) obj.spec.replicas = n return obj end'
    const { items } = fleetWith({ ReviseReplica }).aggregate.args
    expect(items.map(({ clusterName }) => clusterName)).toEqual(['member2', 'member3'])
  })

  test('Retain: the Work is not applied', () => {
    expect(itemWith({ Retain: failing('Retain') })).toEqual({
      clusterName: 'east',
      appliedMessage: expect.stringContaining('boom'),
      health: 'Unknown',
    })
  })

  test('ReflectStatus: neither status nor health is recorded', () => {
    expect(itemWith({ InterpretStatus: failing('ReflectStatus') })).toEqual({
      clusterName: 'east',
      applied: true,
      health: 'Unknown',
    })
  })

  test('InterpretHealth: Unknown, with the status', () => {
    expect(itemWith({ InterpretHealth: failing('InterpretHealth') })).toMatchObject({
      health: 'Unknown',
      status: { readyReplicas: 7 },
    })
  })

  test('AggregateStatus: the old status stays', () => {
    expect(fleetWith({ AggregateStatus: failing('AggregateStatus') }).status).toEqual(template.status)
  })

  test('an endless script is run once, not once per cluster', () => {
    const fleet = fleetWith(
      { InterpretHealth: 'function InterpretHealth() while true do end end' },
      many(100),
    )
    const runs = new Set(fleet.clusters.map(({ steps }) => steps.InterpretHealth.run))
    expect([...runs].map(({ error }) => error.timedOut)).toEqual([true])
    expect(fleet.stoppedEarly).toBe(true)
  })

  test.each([
    [{ samples: { desired: '', observed: '' } }, /needs a desired or an observed/],
    [{ samples: { ...samples, observed: 'a: [' } }, /observed object cannot be read: line 1/],
    [{ members: many(MAX_MEMBERS + 1) }, /can have 200 clusters/],
  ])('unusable input is named', (request, message) => {
    expect(fleetWith({}, [], request).error).toMatch(message)
  })
})

test('counts that the user set are kept, and the others share the rest', () => {
  expect(splitReplicas(10, [{}, { replicas: 5 }, {}])).toEqual([3, 5, 2])
  expect(splitReplicas(2, [{ replicas: 5 }, {}])).toEqual([5, 0])
})

test('a new member takes the first free name', () => {
  expect(withNewMember([{ name: 'member1' }, { name: 'member3' }]).at(-1).name).toBe('member2')
})

test('every step in the report opens as a test case that passes', () => {
  const fleet = fleetWith()
  const report = reportOn(fleet)
  const addresses = [
    ...[...report.template.steps, report.aggregate].map(({ operation }) => ({ operation })),
    ...report.clusters[1].steps.map(({ operation }) => ({ operation, cluster: 1 })),
  ]
  const draft = { name: 'widget', target: { apiVersion: 'example.io/v1', kind: 'Widget' }, scripts }
  const cases = addresses.map((address) => detailOf(fleet, address).testCase)
  expect(cases.map(({ operation }) => operation).sort()).toEqual(Object.keys(scripts).sort())
  expect(cases.map(({ expected }) => expected)).not.toContain('')
  expect(runCases(cases, draft).verdicts).toEqual(cases.map(() => ({ status: 'passed' })))
})

test('counters follow the split even if GetReplicas needs a field that only the template has', () => {
  const InterpretReplica = 'function GetReplicas(obj) return obj.spec.replicas + obj.spec.spare.count end'
  const desired = JSON.stringify({ ...template, spec: { replicas: 7, spare: { count: 0 } } })
  const fleet = fleetWith({ InterpretReplica }, undefined, { samples: { ...samples, desired } })
  expect(fleet.status).toEqual({ readyReplicas: 7 })
})
