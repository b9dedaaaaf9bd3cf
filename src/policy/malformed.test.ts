import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readCases } from '../karmada/testing/recorded.ts'
import { readDocuments } from '../kube/documents.ts'
import { withIn } from '../kube/json.ts'
import { render } from './render.ts'

const cases = readCases(new URL('./recorded/policies.jsonl', import.meta.url))

const pathsIn = (value, path = []) => [
  path,
  ...Object.entries(typeof value === 'object' ? (value ?? {}) : {}).flatMap(([key, inner]) =>
    pathsIn(inner, [...path, Array.isArray(value) ? Number(key) : key]),
  ),
]

const oddValues = [
  undefined,
  null,
  '',
  'constructor',
  '__proto__',
  '/',
  -1,
  0.5,
  2 ** 31 - 1,
  true,
  [],
  [null],
  {},
  { toString: 'x' },
]

test('a wrong value anywhere in a recorded case gives a result, never an exception', async () => {
  const property = fc.asyncProperty(
    fc.constantFrom(...cases),
    fc.noBias(fc.nat()),
    fc.constantFrom(...oddValues),
    async (recorded, choice, odd) => {
      const objects = readDocuments(recorded.render).documents.map(({ value }) => value)
      const paths = pathsIn(objects).slice(1)
      const resources = JSON.stringify(withIn(objects, paths[choice % paths.length], odd))

      expect(await render({ resources })).toHaveProperty('templates')
    },
  )
  await fc.assert(property, { seed: 30, numRuns: 300 })
})
