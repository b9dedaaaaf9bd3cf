import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readDocuments } from './documents.ts'
import { toKubectlYaml } from './kubectl-yaml.ts'
import { awkwardDocument } from './testing/arbitraries.ts'

test('keys are in natural order and lists are not indented', () => {
  expect(toKubectlYaml({ a10: [{ b: [1] }], a2: [], _x: 1, B: null })).toBe(
    '_x: 1\nB: null\na2: []\na10:\n- b:\n  - 1\n',
  )
})

test.each([
  ['true', '"true"'],
  ['2025-03-01T08:00:00Z', '"2025-03-01T08:00:00Z"'],
  ['a: b', "'a: b'"],
  ['a\tb😀', '"a\\tb\\U0001F600"'],
  ['a\nb', '|-\n  a\n  b'],
  ['a \nb', '"a \\nb"'],
  [1234567.5, '1.2345675e+06'],
  [1e21, '1e+21'],
  [4294967296, '4294967296'],
])('%j', (value, expected) => {
  expect(toKubectlYaml({ v: value })).toBe(`v: ${expected}\n`)
})

test('long text breaks at the first space past column 80', () => {
  const words = (count) => Array(count).fill('word').join(' ')
  expect(toKubectlYaml({ v: words(20) })).toBe(`v: ${words(16)}\n  ${words(4)}\n`)
})

test('what is printed is read back unchanged', () => {
  // Kubernetes leaves these two unquoted: one is then a merge, and the reader refuses the other as a false indent.
  const isReadable = (value) => !/"<<"|"-?[\u00a0\u2000-\u200b\u202f\u2060\u3000]/.test(JSON.stringify(value))
  fc.assert(
    fc.property(awkwardDocument.filter(isReadable), (value) => {
      expect(readDocuments(toKubectlYaml(value)).documents[0]?.value).toEqual(value)
    }),
    { seed: 1, numRuns: 1000 },
  )
})
