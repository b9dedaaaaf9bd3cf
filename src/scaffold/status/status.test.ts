import { expect, test } from 'vitest'
import { validate } from '../../crd/testing/server.ts'
import { readStatusItems } from '../../karmada/inputs/status-items.ts'
import { conditions, crdOf, drafted, pod, scaffolded, widget } from '../testing/scaffolded.ts'

const [early, late] = ['2026-01-05T08:00:00Z', '2026-01-05T09:00:00Z']
const object = (properties, more) => ({ type: 'object', properties, ...more })

/** Scaffolds from the first status, and aggregates them all. An undefined one has not reported. */
async function aggregate(statuses, { crd, choices, kind } = {}) {
  const { run } = await drafted(widget({}, statuses[0], kind), crd, choices)
  const items = statuses.map((status, i) => ({ clusterName: `m${i}`, status }))
  return run('AggregateStatus', { desired: widget({}, undefined, kind), items }).aggregatedStatus
}

test.each([
  ['counts are summed', { readyReplicas: 2 }, { readyReplicas: 3 }, { readyReplicas: 5 }],
  ['so are nested ones', { pool: { replicas: 2 } }, { pool: { replicas: 3 } }, { pool: { replicas: 5 } }],
  [
    'and those in a map',
    { roleStatuses: { A: { active: 1 } } },
    { roleStatuses: { A: { active: 2 }, B: { active: 4 } } },
    { roleStatuses: { A: { active: 3 }, B: { active: 4 } } },
  ],
  ['and quantities', { usedMemory: '1Gi' }, { usedMemory: '512Mi' }, { usedMemory: '1536Mi' }],
  ['a start is the earliest', { startTime: late }, { startTime: early }, { startTime: early }],
  ['an update is the latest', { lastSyncTime: late }, { lastSyncTime: early }, { lastSyncTime: late }],
  [
    'running outweighs finished',
    { phase: 'Succeeded', completionTime: late },
    { phase: 'Running' },
    { phase: 'Running' },
  ],
  ['waiting outweighs running', { phase: 'Running' }, { phase: 'Pending' }, { phase: 'Pending' }],
  ['a fault outweighs waiting', { phase: 'Pending' }, { phase: 'Error' }, { phase: 'Error' }],
  ['a silent cluster withholds a phase', { phase: 'Succeeded', active: 1 }, undefined, { active: 1 }],
  [
    'a flag needs all, and a bad one any',
    { ready: true, failed: false },
    { failed: true },
    { ready: false, failed: true },
  ],
  [
    'a text stays if it is the same',
    { selector: 'a', url: 'x' },
    { selector: 'a', url: 'y' },
    { selector: 'a' },
  ],
  [
    'a condition needs all, and a fault any',
    conditions({ Ready: true, Degraded: false }),
    conditions({ Ready: false, Degraded: true }),
    conditions({ Ready: false, Degraded: true }),
  ],
  [
    'a condition that one cluster lacks is unknown',
    conditions({ Ready: true }),
    {},
    { conditions: [{ type: 'Ready', status: 'Unknown' }] },
  ],
])('%s', async (_, one, other, wanted) => {
  const { run } = await drafted(widget({}, one))
  for (const statuses of [
    [one, other],
    [other, one],
  ]) {
    const items = statuses.map((status, i) => ({ clusterName: `m${i}`, status }))
    expect(run('AggregateStatus', { desired: widget({}), items }).aggregatedStatus.status).toEqual(wanted)
  }
})

test('the review finds nothing in a draft that combines fields in every way', async () => {
  const status = {
    ...{ observedGeneration: 3, phase: 'Running', ready: true, failed: false, url: 'x', usedMemory: '1Gi' },
    ...{ startTime: early, lastSyncTime: late, roleStatuses: { A: { active: 1 } }, addresses: ['a'] },
    ...conditions({ Ready: true, Degraded: false }),
  }

  expect((await scaffolded(widget({}, status))).remarks).toEqual([])
})

test('every field has a decision, with a reason where it is left out, and the script follows it', async () => {
  const status = { replicas: 2, history: [1], lastBackup: { id: 'a' }, lastGeneration: 4 }
  const { decisions } = await drafted(widget({}, status))
  const rows = decisions.filter(({ topic }) => topic === 'Status')

  expect(rows.map(({ subject }) => subject)).toEqual(Object.keys(status).map((key) => `\`status.${key}\``))
  expect(rows.map(({ why }) => why !== undefined)).toEqual([false, true, true, true])
  const choices = { [rows[0].id]: 'greatest', [rows[1].id]: 'joined' }
  expect((await aggregate([status, status], { choices })).status).toEqual({ replicas: 2, history: [1, 1] })
})

test('the generation advances once every cluster has caught up', async () => {
  const { run, samples } = await scaffolded(widget({}, { observedGeneration: 3, phase: 'Ready' }))
  const [current] = readStatusItems(samples.status).items
  const published = (change) => {
    const items = [current, { ...current, status: { ...current.status, ...change } }]
    return run('AggregateStatus', { desired: widget({}, { observedGeneration: 2 }), items }).aggregatedStatus
      .status.observedGeneration
  }
  expect(
    [{}, { generation: 9, observedGeneration: 9 }, { generation: 4 }, { resourceTemplateGeneration: 2 }].map(
      published,
    ),
  ).toEqual([3, 3, 2, 2])
})

test.each([7, 1])('the sample clusters share the %i replicas', async (replicas) => {
  const { samples } = await scaffolded(widget({ replicas, template: pod() }, { readyReplicas: replicas }))
  const shares = readStatusItems(samples.status).items.map(({ status }) => status.readyReplicas)
  expect(shares).toEqual(replicas === 7 ? [4, 3] : [1])
})

test('the CRD accepts what is aggregated, whoever has reported', async () => {
  const [text, integer] = [{ type: 'string' }, { type: 'integer' }]
  const status = object(
    {
      phase: { ...text, enum: ['Pending', 'Running'] },
      endpoint: text,
      ingress: { type: 'array', items: text, maxItems: 1 },
      pool: object({ name: text, replicas: { ...integer, minimum: 1 } }, { required: ['name'] }),
    },
    { required: ['phase', 'endpoint'] },
  )
  const crd = crdOf({ spec: object({}), status }, { subresources: { status: {} } })
  const member = (name) => ({
    phase: 'Running',
    endpoint: name,
    ingress: [name],
    pool: { name, replicas: 1 },
  })

  expect((await aggregate([member('a'), member('b')], { crd })).status).toMatchObject({
    phase: 'Running',
    endpoint: 'a',
  })
  for (const other of [member('b'), undefined]) {
    const result = await aggregate([member('a'), other], { crd })
    const request = {
      crd: JSON.stringify(crd),
      object: JSON.stringify(result),
      old: JSON.stringify(widget({})),
      request: 'status',
    }
    expect((await validate(request)).object?.status).toEqual(result.status)
  }
})

test('without a status subresource nothing is aggregated, and Retain keeps the status', async () => {
  const crd = crdOf({ spec: object({}), status: object({ phase: { type: 'string' } }) }, { subresources: {} })
  const observed = widget({}, { phase: 'Ready' })
  const { scripts, run } = await scaffolded(observed, crd)

  expect(scripts.AggregateStatus).toBeUndefined()
  expect(run('Retain', { desired: widget({}), observed }).retained.status).toEqual({ phase: 'Ready' })
})
