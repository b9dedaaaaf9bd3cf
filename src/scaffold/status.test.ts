import { describe, expect, test } from 'vitest'
import { runFleet } from '../fleet/fleet.ts'
import { readObject } from '../karmada/inputs/object.ts'
import { scaffolded, widget } from './testing/scaffolded.ts'

const conditions = (statuses) => ({
  conditions: Object.entries(statuses).map(([type, status]) => ({ type, status: status ? 'True' : 'False' })),
})
const readyAt = (observedGeneration) => ({
  conditions: [{ type: 'Ready', status: 'True', observedGeneration }],
})
const parents = (...accepted) => ({ parents: accepted.map((Accepted) => conditions({ Accepted })) })

describe('health', () => {
  test.each([
    ['a Ready condition', conditions({ Issuing: false, Ready: true }), [conditions({ Ready: false })]],
    [
      'Ready and Synced',
      conditions({ Ready: true, Synced: true }),
      [conditions({ Ready: true, Synced: false })],
    ],
    [
      'a bad condition',
      conditions({ Available: true, Degraded: false }),
      [conditions({ Available: true, Degraded: true })],
    ],
    ['only a bad condition', conditions({ Failed: false }), [conditions({ Failed: true })]],
    ['a phase', { phase: 'Running' }, [{ phase: 'Pending' }, { phase: 'Failed' }]],
    ['a phase in words', { phase: 'Cluster in healthy state' }, [{ phase: 'Failing over' }]],
    ['a nested state', { jobStatus: { state: 'RUNNING' } }, [{ jobStatus: { state: 'FAILED' } }]],
    ['a flag', { readyToUse: true }, [{ readyToUse: false }]],
    ['ready replicas', { readyReplicas: 2 }, [{ readyReplicas: 1 }]],
    ['conditions in a list', parents(true), [parents(true, false), parents()]],
    ['a generation', { phase: 'Ready', observedGeneration: 3 }, [{ phase: 'Ready', observedGeneration: 2 }]],
    [
      'a generation as text',
      { phase: 'Ready', observedGeneration: '3' },
      [{ phase: 'Ready', observedGeneration: '2' }],
    ],
    ['a condition’s generation', readyAt(3), [readyAt(2)]],
  ])('from %s', (_, ready, failing) => {
    const { run } = scaffolded(widget({ replicas: 2 }, ready))
    const verdict = (status) => run('InterpretHealth', { observed: widget({ replicas: 2 }, status) }).healthy
    expect(verdict(ready)).toBe(true)
    for (const status of [...failing, {}, undefined]) expect(verdict(status)).toBe(false)
  })

  test.each([
    [{ phase: 'Failed' }, { phase: 'Running' }],
    [{ compliant: 'NonCompliant' }, { compliant: 'Compliant' }],
    [{ state: 'NOT_READY' }, { state: 'READY' }],
    [conditions({ Ready: false }), conditions({ Ready: true })],
  ])('a pasted %j is not taken for healthy', (pasted, ready) => {
    const { run, samples, remarks } = scaffolded(widget({}, pasted))
    const verdict = (observed) => run('InterpretHealth', { observed }).healthy
    const objects = [widget({}, pasted), widget({}, ready), readObject(samples.observed).object]
    expect(objects.map(verdict)).toEqual([false, true, true])
    expect(remarks).toEqual([expect.stringContaining('does not look healthy')])
  })

  test('a job is healthy while it runs, so that failover leaves it alone', () => {
    const { run } = scaffolded(widget({}, { phase: 'Succeeded' }, 'TrainingJob'))
    const verdict = (phase) => run('InterpretHealth', { observed: widget({}, { phase }) }).healthy
    expect(['Running', 'Succeeded', 'Failed'].map(verdict)).toEqual([true, true, false])
  })

  test('is left unset when the status says nothing about it', () => {
    const { scripts, notes } = scaffolded(widget({}, { url: 'https://example.com' }))
    expect(scripts).toEqual({})
    expect(notes.InterpretHealth).toContain('no ready condition')
  })
})

test('a healthy member has caught up in its nested conditions too', () => {
  const { scripts, samples } = scaffolded(widget({}, { parents: [readyAt(1)] }))
  const members = ['healthy', 'behind'].map((state) => ({ name: state, state }))
  const { clusters } = runFleet({ scripts, samples, members })
  expect(clusters.map(({ item }) => item.health)).toEqual(['Healthy', 'Unhealthy'])
})

describe('aggregation', () => {
  const status = {
    ...readyAt(3),
    observedGeneration: 3,
    replicas: 6,
    readyReplicas: 6,
    collisionCount: 1,
    port: 80,
  }
  const { scripts, samples } = scaffolded(widget({ replicas: 6 }, status))
  const statusWith = (...states) =>
    runFleet({ scripts, samples, members: states.map((state, i) => ({ name: `m${i}`, state })) }).status

  test('sums counters and nothing else, and publishes the template’s generation', () => {
    expect(statusWith('healthy', 'healthy', 'healthy')).toEqual({
      replicas: 6,
      readyReplicas: 6,
      observedGeneration: 3,
      ...conditions({ Ready: true }),
    })
  })

  test.each(['just-created', 'not-applied'])('is not ready while a cluster is %s', (state) => {
    expect(statusWith('healthy', state)).toEqual({ replicas: 3, readyReplicas: 3 })
  })

  test('holds the generation back while a cluster is behind', () => {
    expect(statusWith('healthy', 'behind').observedGeneration).toBeUndefined()
  })
})
