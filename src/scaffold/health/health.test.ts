import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { readObject } from '../../karmada/inputs/object.ts'
import { loadKind } from '../kind.ts'
import {
  conditionList,
  conditions,
  crdOf,
  drafted,
  integer,
  object,
  scaffolded,
  text,
  widget,
} from '../testing/scaffolded.ts'

import { isHealthy } from './write-health.ts'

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
    ['a phase of a server', { phase: 'Serving' }, [{ phase: 'Draining' }]],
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
    const { run } = await drafted(widget({ replicas: 2 }, ready))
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
    const { run } = await drafted(widget({}, pasted))
    const verdict = (status) => run('InterpretHealth', { observed: widget({}, status) }).healthy
    expect([pasted, ready].map(verdict)).toEqual([false, true])
  })

  test('if no object is healthy, the user is asked, and nothing is made up about theirs', async () => {
    const pasted = { phase: 'Failed', ...conditions({ Available: true }) }
    const { samples, remarks, question, cases } = await scaffolded(widget({}, pasted))

    expect([question, remarks[0]]).toEqual(Array(2).fill(expect.stringContaining('calls `w` unhealthy')))
    expect(readObject(samples.observed).object.status).toEqual(pasted)
    expect(cases.filter(({ name }) => name.includes('as given'))).toEqual([])
    expect(cases.find(({ name }) => name === 'a made-up object').expected).toBe('healthy: true\n')
  })

  test('a job is healthy while it runs, so that failover leaves it alone', async () => {
    const { run } = await drafted(widget({}, { phase: 'Succeeded' }))
    const verdict = (phase) => run('InterpretHealth', { observed: widget({}, { phase }) }).healthy
    expect(['Running', 'InProgress', 'Succeeded', 'Failed'].map(verdict)).toEqual([true, true, true, false])
  })

  test.each([
    ['running', { jobs: [{ name: 'a', active: 1 }] }],
    ['finished', { jobs: [{ name: 'a', active: 0 }], ...conditions({ Completed: true }) }],
  ])('a %s job does not teach that Completed is needed', async (_, status) => {
    const crd = crdOf(
      { status: object({ conditions: conditionList }) },
      {
        additionalPrinterColumns: [
          { name: 'Done', type: 'string', jsonPath: '.status.conditions[?(@.type=="Completed")].status' },
        ],
      },
    )
    const { run } = await drafted(widget({}, status), crd)
    const verdict = (more) =>
      run('InterpretHealth', { observed: widget({}, { jobs: [{ name: 'a', active: 1 }], ...more }) }).healthy

    expect([{}, conditions({ Completed: true }), conditions({ Failed: true })].map(verdict)).toEqual([
      true,
      true,
      false,
    ])
  })

  test('what runs on a schedule is healthy before its first run', async () => {
    const { run } = await scaffolded(widget({ schedule: '@daily' }, conditions({ Completed: true })))

    expect(run('InterpretHealth', { observed: widget({ schedule: '@daily' }) }).healthy).toBe(true)
  })

  test('a CRD alone demands nothing that the controller may never write', async () => {
    const checks = { type: 'array', items: object({ state: { ...text, enum: ['Ready', 'Rejected'] } }) }
    const status = object({ conditions: conditionList, phase: text, checks, observedGeneration: integer })
    const { run } = await scaffolded(undefined, crdOf({ spec: object({}), status }))
    const verdict = (each) => run('InterpretHealth', { observed: widget({}, each) }).healthy

    expect(
      [{ phase: 'Humming' }, conditions({ Ready: false }), { observedGeneration: 2 }].map(verdict),
    ).toEqual([true, false, false])
  })

  test('no object that is healthy without the CRD is unhealthy with it', async () => {
    const phases = ['Running', 'Pending', 'Failed', 'Succeeded', 'Available']
    const condition = fc.record(
      {
        type: fc.constantFrom('Ready', 'Synced', 'Degraded', 'Completed'),
        status: fc.constantFrom('True', 'True', 'False'),
        observedGeneration: fc.constantFrom(2, 3),
      },
      { requiredKeys: ['type', 'status'] },
    )
    const statuses = fc.record(
      {
        phase: fc.constantFrom(...phases),
        conditions: fc.uniqueArray(condition, { selector: ({ type }) => type, maxLength: 3 }),
        readyReplicas: fc.nat(2),
        ready: fc.boolean(),
        failureMessage: fc.constantFrom('', '', '', 'no quota'),
        observedGeneration: fc.constantFrom(2, 3, 3, 3),
      },
      { requiredKeys: [] },
    )
    const status = object({
      phase: { ...text, enum: phases },
      conditions: conditionList,
      readyReplicas: integer,
      ready: { type: 'boolean' },
      failureMessage: text,
      observedGeneration: integer,
    })
    const crd = crdOf({ spec: object({ replicas: integer }), status })
    let healthy = 0
    const property = fc.asyncProperty(fc.array(statuses, { minLength: 8, maxLength: 8 }), async (all) => {
      const objects = all.map((each) => widget({ replicas: 1 }, each))
      const drafts = [await drafted(objects[0]), await drafted(objects[0], crd)]
      for (const observed of objects) {
        const [without, withCrd] = drafts.map(({ scripts }) => isHealthy(scripts.InterpretHealth, observed))
        if (without) expect(withCrd).toBe(true)
        healthy += Number(without)
      }
    })
    await fc.assert(property, { seed: 31, numRuns: 80 })
    expect(healthy).toBeGreaterThan(30)
  })

  test('is left unset when the status says nothing about it', async () => {
    const { scripts, notes } = await scaffolded(widget({}, { url: 'https://example.com' }))
    expect(scripts.InterpretHealth).toBeUndefined()
    expect(notes.InterpretHealth).toContain('no ready condition')
  })
})

describe('marked objects', () => {
  async function marks(objects, ...options) {
    const { examples } = await loadKind({ target: objects[0], objects }, {})
    return Object.fromEntries(examples.map(({ id }, index) => [id, options[index]]))
  }

  test('lose their mark when their text changes', async () => {
    const [marked, other] = [widget({}, { phase: 'Humming' }), widget({}, { phase: 'Melted' })]
    const choices = await marks([marked], 'healthy')

    expect((await scaffolded(marked, undefined, choices)).question).toBeUndefined()
    expect((await scaffolded(other, undefined, choices)).question).toContain('unhealthy')
  })

  test.each([
    ['a phase that says nothing', { phase: 'Humming' }, { phase: 'Draining' }],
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
    const { run } = await drafted(objects, undefined, await marks(objects, 'healthy', 'unhealthy'))

    expect(objects.map((observed) => run('InterpretHealth', { observed }).healthy)).toEqual([true, false])
  })

  test('that nothing tells apart get a remark, and no test that says otherwise', async () => {
    const objects = ['a', 'b'].map((id) => widget({}, { phase: 'Running', id }))
    const { remarks, cases } = await scaffolded(
      objects,
      undefined,
      await marks(objects, 'healthy', 'unhealthy'),
    )

    expect(remarks).toEqual([expect.stringContaining('still calls `w (2)` healthy')])
    expect(cases.filter(({ name }) => name.includes('w (2)'))).toEqual([])
  })
})
