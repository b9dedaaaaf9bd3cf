import { expect, test } from 'vitest'
import { webhookAnswer } from './admission.ts'
import { reportConflicts } from './conflict-report.ts'
import { draftOf } from './testing/drafts.ts'

const names = (claims) => claims.map(({ name }) => name)
const gadget = { apiVersion: 'example.io/v1', kind: 'Gadget' }

test("every conflict is listed with its scripts, the draft's first", () => {
  const installed = [
    draftOf('b', { Retain: 'b = 1' }, gadget),
    draftOf('a', { Retain: 'a = 1' }, gadget),
    draftOf('old', { Retain: 'r = 1', InterpretHealth: 'h = 1', InterpretStatus: 's = 1' }),
  ]

  const report = reportConflicts(draftOf('widget', { Retain: 'r = 2', InterpretHealth: 'h = 2' }), installed)

  expect(
    report.conflicts.map(({ operation, rivals }) => [operation, ...rivals.map((r) => r.script)]),
  ).toEqual([
    ['Retain', 'r = 1', 'r = 2'],
    ['InterpretHealth', 'h = 1', 'h = 2'],
    ['Retain', 'a = 1', 'b = 1'],
  ])
  expect(report.serving.Retain).toEqual([{ name: 'old', script: 'r = 1', isDraft: false }])
  expect(report.serving.AggregateStatus).toEqual([])
})

test('an update replaces its namesake, and dependency scripts add up', () => {
  const installed = [
    draftOf('widget', { Retain: 'x', InterpretHealth: 'x' }),
    draftOf('z', { InterpretDependency: 'x' }),
  ]

  const report = reportConflicts(
    draftOf('widget', { InterpretHealth: 'y = 1', InterpretDependency: 'y = 1' }),
    installed,
  )

  expect(report).toMatchObject({ updates: true, conflicts: [] })
  expect(report.serving.Retain).toEqual([])
  expect(names(report.serving.InterpretDependency)).toEqual(['widget', 'z'])
})

test('`v1` and `/v1` pass the webhook side by side, yet only one of them runs', () => {
  const pods = (name, apiVersion) => draftOf(name, undefined, { apiVersion, kind: 'Pod' })

  const report = reportConflicts(pods('b', 'v1'), [pods('a', '/v1')])

  expect(webhookAnswer(pods('b', 'v1'), [pods('a', '/v1')]).allowed).toBe(true)
  expect(names(report.serving.InterpretHealth)).toEqual(['a'])
})

test('a thousand rivals make one conflict, not half a million pairs', () => {
  const installed = Array.from({ length: 1000 }, (_, i) => draftOf(`rules-${i}`))
  expect(reportConflicts(draftOf('widget'), installed).conflicts.map(({ rivals }) => rivals.length)).toEqual([
    1001,
  ])
})
