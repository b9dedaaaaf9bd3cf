import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readDocuments } from './documents.ts'
import { awkwardDocument } from './testing/arbitraries.ts'
import { toYaml } from './to-yaml.ts'

test('any value is read back unchanged', () => {
  fc.assert(
    fc.property(awkwardDocument, (value) => {
      const { documents, diagnostics } = readDocuments(toYaml(value))
      expect(diagnostics).toEqual([])
      expect(documents[0].value).toEqual(value)
    }),
    { seed: 1, numRuns: 1500 },
  )
})

test('text that Kubernetes would take for something else is quoted', () => {
  expect(toYaml({ on: ['y', '0755', '1_000', '<<', '', '12:30', '500m'] })).toBe(
    '"on":\n  - "y"\n  - "0755"\n  - "1_000"\n  - "<<"\n  - ""\n  - "12:30"\n  - 500m\n',
  )
})

test('a script is a block, tabs and trailing spaces included', () => {
  expect(toYaml({ script: 'if a then \n\treturn\n\nend\n' })).toBe(
    'script: |\n  if a then \n  \treturn\n\n  end\n',
  )
})

test('keys keep their order unless sorted, and undefined members are left out', () => {
  const value = { b: 1n, a: {}, c: undefined }
  expect([toYaml(value), toYaml(value, { sortKeys: true })]).toEqual(['b: 1\na: {}\n', 'a: {}\nb: 1\n'])
})
