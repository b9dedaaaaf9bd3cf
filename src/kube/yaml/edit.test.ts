import fc from 'fast-check'
import { expect, test } from 'vitest'
import { stringify } from 'yaml'
import { applyEdits } from '../../text/edits.ts'
import { readDocuments } from '../documents.ts'
import { withIn } from '../json.ts'
import { awkwardDocument } from '../testing/arbitraries.ts'
import { toJson, toYaml } from '../to-yaml.ts'

const read = (text) => readDocuments(text).documents[0]
const edited = (text, ...changes) =>
  applyEdits(text, read(text).editsFor(changes.map(([path, value]) => ({ path, value }))))

test.each([
  [
    'several insertions at one offset',
    'a:\n  b:\n    c: 1 # one\n',
    [
      [['a', 'x'], 2],
      [['a', 'b', 'y'], 3],
      [['z'], 4],
    ],
    'a:\n  b:\n    c: 1 # one\n    "y": 3\n  x: 2\nz: 4\n',
  ],
  [
    'a removal keeps comments',
    'a: 1\n# above\nb: 2 # beside\nc: 3\n# last\nd: 4\n',
    [[['b']], [['d']]],
    'a: 1\n# above\n# beside\nc: 3\n# last\n',
  ],
  ['the first key of an entry', '- a: 1\n  b: 2\n', [[[0, 'a']]], '- b: 2\n'],
  ['an entry in the middle', '- a\n- b # b\n- c\n', [[[0]]], '- b # b\n- c\n'],
  ['JSON', '{\n  "a": 1,\n  "b": 2\n}', [[['b']], [['c'], [1]]], '{\n  "a": 1,\n  "c": [\n    1\n  ]\n}'],
  [
    'quotes',
    `a: 'x'\nb: "x"\nc: x\n`,
    [
      [['a'], "'"],
      [['b'], 'z'],
      [['c'], '!z'],
    ],
    `a: ''''\nb: "z"\nc: "!z"\n`,
  ],
  [
    "the file's indentation",
    'a:\n    b: 1\n',
    [[['a', 'c', 'd'], 'x\n']],
    'a:\n    b: 1\n    c:\n        d: |\n            x\n',
  ],
  [
    'an anchor, whose alias keeps its value',
    'a: &k {b: 1}\nc: *k\n',
    [[['a', 'b'], 2]],
    'a: &k {b: 2}\nc:\n  b: 1\n',
  ],
  [
    'an anchor together with its alias',
    'a: &k {b: 1}\nc: *k\n',
    [
      [['a', 'b'], 2],
      [['c', 'b'], 2],
    ],
    'a: &k {b: 2}\nc: *k\n',
  ],
  ['a merged key', 'a: &k {b: 1}\nc:\n  <<: *k\n', [[['c', 'b'], 2]], 'a: &k {b: 1}\nc:\n  <<: *k\n  b: 2\n'],
  [
    'a line that folding joined',
    's: > # lua\n  a = 1\n  b = 2\n  c = 3\n    d\n  \n  e\n\n  f\n',
    [[['s'], 'a = 1 b = 5 c = 3\n  d\n\ne\nf\n']],
    's: > # lua\n  a = 1\n  b = 5\n  c = 3\n    d\n  \n  e\n\n  f\n',
  ],
  ['a new line in a folded block', 's: >\n  a\n', [[['s'], 'a\nb\n']], 's: >\n  a\n\n  b\n'],
])('%s', (_, text, changes, expected) => {
  expect(edited(text, ...changes)).toBe(expected)
})

const layouts = [
  (value) => toYaml(value),
  (value) => toYaml(value, { step: 4 }).replaceAll('\n', '\r\n'),
  (value) => toJson(value, 2),
  (value) => stringify(value, { collectionStyle: 'flow', version: '1.1' }),
  (value) => stringify(value, { blockQuote: 'folded', lineWidth: 30, indentSeq: false, version: '1.1' }),
]

function* pathsIn(value, parent = []) {
  if (parent.length > 1) yield parent
  if (typeof value !== 'object' || value === null) return
  yield [...parent, Array.isArray(value) ? value.length : 'added']
  for (const [key, member] of Array.isArray(value) ? value.entries() : Object.entries(value))
    yield* pathsIn(member, [...parent, key])
}

test('any changes leave a document that reads as intended, with the rest of the text untouched', () => {
  const change = fc.tuple(fc.nat(), fc.option(awkwardDocument, { nil: undefined, freq: 3 }))
  fc.assert(
    fc.property(
      awkwardDocument,
      fc.constantFrom(...layouts),
      fc.array(change, { minLength: 1, maxLength: 3 }),
      (inner, layout, picks) => {
        const text = `# head\n${layout({ before: 'kept', inner: { ...inner, fixed: 1 }, after: 'kept' })}\n# foot\n`
        const value = read(text)?.value
        fc.pre(value !== undefined)
        const paths = [...pathsIn(value.inner, ['inner'])]
        const changes = picks.map(([index, to]) => [paths[index % paths.length], to?.value])
        const result = edited(text, ...changes)

        expect(read(result).value).toEqual(
          changes.reduce((root, [path, to]) => withIn(root, path, to), value),
        )
        expect(result.slice(0, result.indexOf('inner'))).toBe(text.slice(0, text.indexOf('inner')))
        expect(result.slice(result.lastIndexOf('after'))).toBe(text.slice(text.lastIndexOf('after')))
      },
    ),
    { seed: 18, numRuns: 300 },
  )
})
