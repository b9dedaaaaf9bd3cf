import { expect, test } from 'vitest'
import { noSamples } from '../../karmada/model.ts'
import { runOperation } from './karmada.ts'

const revise = (script: string, spec: string, replicas = 1) =>
  runOperation({
    operation: 'ReviseReplica',
    script,
    samples: { ...noSamples, desired: `apiVersion: a.io/v1\nkind: A\nspec: ${spec}\n`, replicas },
    target: { apiVersion: 'a.io/v1', kind: 'A' },
  })
const keep = 'function ReviseReplica(obj) return obj end'

test('an integer that Karmada rounds is a change, and is explained', () => {
  const run = revise(keep, '{exact: 9007199254740994, id: 9007199254740993, text: "9007199254740993"}')

  expect(run.shown[0]?.diff?.filter(({ change }) => change !== 'same')).toEqual([
    { change: 'removed', text: '  id: 9007199254740993' },
    { change: 'added', text: '  id: 9007199254740992' },
  ])
  expect(run.inputProblems).toMatchObject([
    { id: 'rounded-integer', input: 'desired', range: { start: { line: 3, column: 37 } } },
  ])
})

test('a negative replica count runs, as in karmadactl, and draws a warning', () => {
  expect(revise(keep, '{a: 1}', -2)).toMatchObject({
    status: 'passed',
    inputProblems: [{ id: 'negative-replicas', severity: 'warning' }],
  })
})

test('a script of only white space is unset', () => {
  expect(revise(' \n', '{a: 1}').status).toBe('unset')
})
