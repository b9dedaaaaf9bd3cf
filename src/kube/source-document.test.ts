import { describe, expect, test } from 'vitest'
import { applyEdits } from '../text/edits.ts'
import { LineIndex } from '../text/positions.ts'
import { documentsIn } from './input.ts'

const last = (text) => documentsIn(text).at(-1)

function textAt(text, { start, end }) {
  const lines = new LineIndex(text)
  return text.slice(lines.offsetAt(start), lines.offsetAt(end))
}

describe('places', () => {
  const text =
    '\uFEFFx: 1\r\n---\r\nbase: &b {cpu: 2}\r\nspec:\r\n  <<: *b\r\n  ports:\r\n  - 80\r\n  - 443\r\n'

  test.each([
    [['spec', 'ports', 1], 'value', '443'],
    [['spec', 'ports'], 'key', 'ports'],
    [['spec', 'ports', 7, 'name'], 'value', '- 80\r\n  - 443'],
    [['spec', 'cpu'], 'value', '2'],
  ])('%j, %s', (path, part, expected) => {
    expect(textAt(text, last(text).rangeOf(path, part))).toBe(expected)
  })

  test.each([
    'kind: List\nitems:\n- kind: A\n-   kind: B\n    size: 37\n',
    'kind: List\nitems:\n- &a {kind: A}\n- kind: B\n  size: 37\n',
    '{"kind": "List", "items": [{"kind": "A"}, {"kind": "B",\n"size": 37}]}',
  ])('an item of %j', (list) => {
    expect(textAt(list, last(list).rangeOf(['size']))).toBe('37')
  })
})

describe('the text of a List item', () => {
  test('is dedented and keeps its comments', () => {
    const text = 'kind: List\nitems:\n  - kind: A # first\n    s: |\n      x\n       y\nmetadata: {}\n'
    expect(last(text).text).toBe('kind: A # first\ns: |\n  x\n   y\n')
  })

  test('is written anew when it leans on an anchor outside it', () => {
    expect(last('kind: List\nitems:\n- {kind: A, v: &v 1}\n- kind: B\n  v: *v\n').text).toBe(
      'kind: B\nv: 1\n',
    )
  })
})

test.each([
  ['literal', 's: |\n    one\n\n      two HERE\n', { line: 3, column: 7 }],
  ['folded', 's: >-\n  one\n  two\n\n  three\n    four HERE\n', { line: 3, column: 8 }],
  ['double-quoted', 's: "a\\tb\\n\\u00e9 \\\n  \\ c\n  HERE"', { line: 2, column: 6 }],
  ['single-quoted', "s: 'it''s\n\n  so HERE'", { line: 2, column: 4 }],
  ['plain', 's: one\n  two HERE', { line: 1, column: 9 }],
])('a place in a %s string maps to the file', (style, text, inValue) => {
  const source = last(text).stringAt(['s'])
  expect(source.style).toBe(style)
  expect(source.positionOf(inValue)).toEqual(new LineIndex(text).positionAt(text.indexOf('HERE')))
})

test.each([
  ['a: 1 # why\n', ['a'], 'a: 5 # why\n'],
  ['a: # why\nb: 1\n', ['a'], 'a: 5 # why\nb: 1\n'],
  ['a:\nb: 1\n', ['a', 'c'], 'a:\n  c: 5\nb: 1\n'],
  ['a:\n  b: 1 # why\n# next\nc: 2\n', ['a', 'd', 0], 'a:\n  b: 1 # why\n  d:\n    - 5\n# next\nc: 2\n'],
  ['a:\r\n- b: 1\r\n', ['a', 1, 'b'], 'a:\r\n- b: 1\r\n- b: 5\r\n'],
  ['a:\n- b: |\n    x\nc: 1', ['a', 0, 'w'], 'a:\n- b: |\n    x\n  w: 5\nc: 1'],
  ['{"a": {"b": 1}}', ['a', 'c'], '{"a": {"b": 1, "c":5}}'],
  ['a: []', ['a', 0], 'a:\n  - 5'],
  ['a:\n- 1\nb: 2', ['a'], 'a: 5\nb: 2'],
  ['a: &a 1\nb: *a', ['b'], 'a: &a 1\nb: 5'],
])('in %j, %j is set', (text, path, expected) => {
  expect(applyEdits(text, last(text).editsFor([{ path, value: 5 }], 'split'))).toBe(expected)
})
