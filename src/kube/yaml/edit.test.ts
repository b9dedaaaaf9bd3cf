import fc from 'fast-check'
import { expect, test } from 'vitest'
import { stringify } from 'yaml'
import { applyEdits } from '../../text/edits.ts'
import { readDocuments } from '../documents.ts'
import { withIn } from '../json.ts'
import { awkwardDocument } from '../testing/arbitraries.ts'
import { toJson, toYaml } from '../to-yaml.ts'

const read = (text) => readDocuments(text).documents[0]
function editedAs(shared, text, ...changes) {
  const { edits, refusal } = read(text).edit(
    changes.map(([path, value]) => ({ path, value })),
    shared,
  )
  return refusal ?? applyEdits(text, edits)
}
const edited = (text, ...changes) => editedAs('refuse', text, ...changes)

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
  ['a tagged block', 's: !!str &s |\n  a\n  b\n', [[['s'], 'a\nc\n']], 's: !!str &s |\n  a\n  c\n'],
  ['a tagged text that becomes a block', 's: &s !!str a\n', [[['s'], 'a\nb\n']], 's: &s !!str |\n  a\n  b\n'],
  ['a tag that no longer fits', 'a: !!int 1\n', [[['a'], 'x']], 'a: x\n'],
  [
    'mixed line endings',
    's: |\n  a\r\n  b\n  c\r\n  d\r\nt: 1\r\n',
    [[['s'], 'a\nb\nC\nd\n']],
    's: |\n  a\r\n  b\n  C\r\n  d\r\nt: 1\r\n',
  ],
  [
    'flow style',
    'a: {type: array, items: [x]}\n',
    [
      [['a', 'items', 1], 'p, q'],
      [['a', 'rules'], [{ rule: 'self > 1', on: true }]],
    ],
    'a: {type: array, items: [x, "p, q"], rules: [{rule: self > 1, "on": true}]}\n',
  ],
  ['flow style on lines', 'a: {\n  b: 1\n}\n', [[['a', 'c'], { d: 'e' }]], 'a: {\n  b: 1,\n  c: {d: e}\n}\n'],
  [
    'every key of a document',
    '# why\na: 1 # one\n',
    [[['a']], [['b'], { c: 1 }]],
    '# why\nb:\n  c: 1 # one\n',
  ],
  [
    'a merge whose anchor is written in place',
    'a:\n  <<: &k {b: 1}\n  c: 1\nd: *k\n',
    [[['a', 'c'], 2]],
    'a:\n  <<: &k {b: 1}\n  c: 2\nd: *k\n',
  ],
])('%s', (_, text, changes, expected) => {
  expect(edited(text, ...changes)).toBe(expected)
})

test.each([
  ['an alias', 'c: *k\n', 'a', 'c:\n  b: 1\n'],
  ['a merge', 'c:\n  <<: *k\n  d: 1\n', 'a', 'c:\n  b: 1\n  d: 1\n'],
  ['the alias itself', 'c: *k\n', 'c', 'c:\n  b: 1\n  e: 2\n'],
])('a change that is shared with %s is refused, followed or split, as asked', (_, user, at, split) => {
  const text = `a: &k {b: 1}\n${user}`
  const change = [[at, 'e'], 2]

  expect(editedAs('refuse', text, change)).toMatch(/^The alias \*k on line [23] shares this value/)
  expect(editedAs('follow', text, change)).toBe(text.replace('1}', '1, e: 2}'))
  expect(editedAs('split', text, change)).toBe(`a: &k {b: 1${at === 'a' ? ', e: 2' : ''}}\n${split}`)
})

test('a change below a merged key follows it to where it is written', () => {
  const text = 'a: &k\n  list: {type: array}\nc:\n  <<: *k\n'
  expect(editedAs('follow', text, [['c', 'list', 'maxItems'], 9])).toBe(
    text.replace('array', 'array, maxItems: 9'),
  )
})

test('an integer that a float would round does not stand in the way', () => {
  const text = 'max: 9223372036854775807\nb: 1\n'
  const [document] = readDocuments(text, { exactIntegers: true }).documents
  expect(applyEdits(text, document.editsFor([{ path: ['b'], value: 2 }]))).toBe(text.replace('b: 1', 'b: 2'))
})

test('in any edit of a block, the lines that stay keep their own endings', () => {
  const line = fc.tuple(
    fc.constantFrom('\n', '\r\n'),
    fc.constantFrom('keep', 'keep', 'change', 'drop', 'add'),
  )
  fc.assert(
    fc.property(fc.array(line, { maxLength: 8 }), (lines) => {
      const written = lines.map(([ending], i) => `  line${i}${ending}`)
      const wanted = lines.map(
        ([, does], i) =>
          ({ keep: `line${i}\n`, change: `new${i}\n`, drop: '', add: `line${i}\nnew\n` })[does],
      )
      const result = edited(`s: |\n  first\r\n${written.join('')}t: 1\n`, [
        ['s'],
        `first\n${wanted.join('')}`,
      ])

      expect(read(result).value).toEqual({ s: `first\n${wanted.join('')}`, t: 1 })
      for (const kept of ['  first\r\n', ...written.filter((_, i) => /keep|add/.test(lines[i][1]))])
        expect(result).toContain(kept)
    }),
    { seed: 25, numRuns: 200 },
  )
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
