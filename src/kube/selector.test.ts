import { expect, test } from 'vitest'
import { formatRequirement, selectorError, unmetRequirement, validateSelector } from './selector.ts'

const only = (key, operator, values) => ({ matchExpressions: [{ key, operator, values }] })

test.each([
  [{}, undefined],
  [{ matchLabels: { env: 'prod', zone: 'a' } }, 'zone=a'],
  [only('env', 'In', ['dev', 'test']), 'env in (dev,test)'],
  [only('env', 'NotIn', ['prod']), 'env!=prod'],
  [only('zone', 'NotIn', ['a']), undefined],
  [only('constructor', 'Exists'), 'constructor'],
  [only('env', 'DoesNotExist'), '!env'],
])('%j leaves %s unmet', (selector, expected) => {
  const unmet = unmetRequirement(selector, { env: 'prod' })
  expect(unmet && formatRequirement(unmet)).toBe(expected)
})

test('a controller reports the first bad requirement', () => {
  expect(selectorError(only('env', 'In', ['a']))).toBeUndefined()
  expect(selectorError(only('env', 'Equals'))).toBe('"Equals" is not a valid label selector operator')
  expect(selectorError(only('env', 'Exists', ['a']))).toBe(
    'values: Invalid value: ["a"]: values set must be empty for exists and does not exist',
  )
  expect(selectorError({ matchLabels: { 'a b': 'c d' } })).toMatch(
    /^\[key: Invalid value: "a b": name part .*, values\[0\]\[a b\]: Invalid value: "c d": a valid label/,
  )
})

test('API validation reports every fault with its field', () => {
  const errors = validateSelector({ matchLabels: { a: '-' }, ...only('/x', 'In') }, 'selector')
  expect(errors.map((error) => error.split(': ', 2).join(': '))).toEqual([
    'selector.matchLabels: Invalid value',
    'selector.matchExpressions[0].values: Required value',
    'selector.matchExpressions[0].key: Invalid value',
  ])
})
