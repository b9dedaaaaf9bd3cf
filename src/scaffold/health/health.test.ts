import { describe, expect, test } from 'vitest'
import { readObject } from '../../karmada/inputs/object.ts'
import { conditions, scaffolded, widget } from '../testing/scaffolded.ts'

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
    [
      'a fault that no sample showed',
      conditions({ Available: true }),
      [conditions({ Available: true, InvalidSpec: true })],
    ],
    ['a word with a fault inside', conditions({ Installed: true }), [conditions({ Installed: false })]],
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
  ])('from %s', async (_, ready, failing) => {
    const { run } = await scaffolded(widget({ replicas: 2 }, ready))
    const verdict = (status) => run('InterpretHealth', { observed: widget({ replicas: 2 }, status) }).healthy
    expect(verdict(ready)).toBe(true)
    for (const status of [...failing, {}, undefined]) expect(verdict(status)).toBe(false)
  })

  test.each([
    [{ phase: 'Failed' }, { phase: 'Running' }],
    [{ compliant: 'NonCompliant' }, { compliant: 'Compliant' }],
    [{ state: 'NOT_READY' }, { state: 'READY' }],
    [conditions({ Ready: false }), conditions({ Ready: true })],
    [conditions({ NotReady: true }), conditions({ Ready: true })],
    [
      { phase: 'Failed', replicas: 1, readyReplicas: 1 },
      { phase: 'Running', replicas: 1, readyReplicas: 1 },
    ],
    [
      { phase: 'Degraded', ...conditions({ Available: true }) },
      { phase: 'Healthy', ...conditions({ Available: true }) },
    ],
    [{ failureMessage: 'no quota', id: 'a' }, { id: 'a' }],
  ])('a pasted %j is not taken for healthy', async (pasted, ready) => {
    const { run, samples, remarks, cases } = await scaffolded(widget({}, pasted))
    const verdict = (observed) => run('InterpretHealth', { observed }).healthy
    const objects = [widget({}, pasted), widget({}, ready), readObject(samples.observed).object]
    expect(objects.map(verdict)).toEqual([false, true, true])
    expect(remarks).toEqual([expect.stringContaining('does not look healthy')])
    expect(cases.find(({ name }) => name.includes('as pasted')).expected).toBe('healthy: false\n')
  })

  test('a job is healthy while it runs, so that failover leaves it alone', async () => {
    const { run } = await scaffolded(widget({}, { phase: 'Succeeded' }, 'TrainingJob'))
    const verdict = (phase) => run('InterpretHealth', { observed: widget({}, { phase }) }).healthy
    expect(['Running', 'Succeeded', 'Failed'].map(verdict)).toEqual([true, true, false])
  })

  test('is left unset when the status says nothing about it', async () => {
    const { scripts, notes } = await scaffolded(widget({}, { url: 'https://example.com' }))
    expect(scripts.InterpretHealth).toBeUndefined()
    expect(notes.InterpretHealth).toContain('no ready condition')
  })
})

describe('marked objects', () => {
  const marks = (...healthy) =>
    Object.fromEntries(
      healthy.map((is, i) => [`Objects: object ${i + 1}, \`w\``, `is ${is ? '' : 'not '}healthy`]),
    )

  test.each([
    ['a phase that says nothing', { phase: 'Serving' }, { phase: 'Draining' }],
    ['a phase that sounds well', { phase: 'Running' }, { phase: 'Created' }],
    [
      'a condition that was ignored',
      conditions({ Ready: true, Throttled: false }),
      conditions({ Ready: true, Throttled: true }),
    ],
    [
      'a fault that is harmless',
      conditions({ Ready: true, BackupFailed: true }),
      conditions({ Ready: false }),
    ],
  ])('teach %s', async (_, well, ill) => {
    const objects = [widget({}, well), widget({}, ill)]
    const { run, remarks } = await scaffolded(objects, undefined, marks(true, false))

    expect(objects.map((observed) => run('InterpretHealth', { observed }).healthy)).toEqual([true, false])
    expect(remarks).toEqual([])
  })

  test('that nothing tells apart get a remark, and no test that says otherwise', async () => {
    const object = widget({}, { phase: 'Running' })
    const { remarks, cases } = await scaffolded([object, object], undefined, marks(true, false))

    expect(remarks).toEqual([expect.stringContaining('still calls object 2')])
    expect(cases.filter(({ name }) => name.includes('object 2'))).toEqual([])
  })
})
