import { expect, test } from 'vitest'
import { nearest } from './nearest.ts'

const names = ['luaScript', 'healthInterpretation', 'readyReplicas', 'replicas', 'spec', 'cpu']

test.each([
  ['luascript', 'luaScript'],
  ['ready_replicas', 'readyReplicas'],
  ['healthInterpreter', 'healthInterpretation'],
  ['replcias', 'replicas'],
  ['sepc', 'spec'],
  ['gpu', undefined],
  ['status', undefined],
  ['spec', undefined],
])('%s suggests %s', (word, expected) => {
  expect(nearest(word, names)).toBe(expected)
})
