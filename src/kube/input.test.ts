import { describe, expect, test } from 'vitest'
import { applyEdits } from '../text/edits.ts'
import { readInput } from './input.ts'

const object = (kind, name, apiVersion = 'example.io/v1') =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n  name: ${name}\nspec:\n  size: 1\n`
const indent = (text, by = '  ') => text.replace(/^(?=.)/gm, by)
const list = (...items) =>
  `apiVersion: v1\nitems:\n${items.map((item) => `-${indent(item).slice(1)}`).join('')}kind: List\nmetadata:\n  resourceVersion: ""\n`
const [a, b, c] = ['a', 'b', 'c'].map((name) => object('Widget', name))

const widgets = { kinds: ['Widget'], group: 'example.io', named: true }
const read = (text, options) => readInput(text, { widgets }, options)
const names = (input) => input.used.widgets.map(({ value }) => value.metadata.name)
const problems = (text) => read(text).diagnostics.map(({ id, range }) => `${id} ${range?.start.line}`)
const fixed = (text) => applyEdits(text, read(text).diagnostics[0].fix.edits)

test('documents, Lists, typed Lists and bare arrays all give their objects', () => {
  const typed =
    '{"apiVersion": "example.io/v1", "kind": "WidgetList", "items": [{"metadata": {"name": "d"}}]}'
  const input = read(
    `${a}---\n${list(b, list(c))}---\n${typed}\n---\n-${indent(object('Widget', 'e')).slice(1)}`,
  )
  expect(names(input)).toEqual(['a', 'b', 'c', 'd', 'e'])
  expect(input).toMatchObject({ diagnostics: [], notChecked: [], isEmpty: false })
})

test('comments alone are empty, and an empty List is not', () => {
  expect(read('# none\n').isEmpty).toBe(true)
  expect(read('kind: List\nitems: []')).toMatchObject({ isEmpty: false, diagnostics: [], notChecked: [] })
})

describe('documents that are run together', () => {
  const joined = {
    'without a separator': `${a}${b}${c}`,
    'with comments between': `${a}# the second\n${b}\n# the third\n${c}`,
    'as two Lists': `${list(a)}${list(b, c)}`,
    'as a List and an object': `${list(a, b)}${c}`,
    'with each first line indented': `${a}  ${b}  ${c}`,
    'with an indented separator': `${a}  ---\n${b}  ---\n${c}`,
    'indented under the last key': `${a}${indent(b + c)}`,
    'indented further than the last key': `${a}${indent(`---\n${b}---\n${c}`, '     ')}`,
    'indented into a map that has their keys': `${a}  template:\n    spec: {}\n${indent(b + c, '    ')}`,
    'indented into a script': `${a}  script: |\n    return 1\n${indent(b + c, '    ')}`,
  }
  test.each(Object.entries(joined))('%s are an error whose fix separates them', (_, text) => {
    expect(read(text).diagnostics).toMatchObject([{ id: 'documents-joined', severity: 'error' }])
    expect(names(read(fixed(text)))).toEqual(['a', 'b', 'c'])
    expect(names(read(text, { separate: true }))).toEqual(['a', 'b', 'c'])
  })

  test('the error is at the start of the second', () => {
    expect(problems(`${a}# next\n${b}`)).toEqual(['documents-joined 8'])
    expect(problems('{"kind": "A",\n"kind": "B"}')).toEqual(['documents-joined 2'])
  })

  test.each(['apiVersion', 'kind'])(
    'a line of %s that was typed twice gets no fix that would cut the object',
    (key) => {
      const [error] = read(a.replace(new RegExp(`${key}.*\\n`), '$&$&')).diagnostics
      expect([error.id, error.fix]).toEqual(['documents-joined', undefined])
    },
  )

  test.each([
    `${a}  template:\n${indent(b, '    ')}`,
    `${a}  template: &shared # of the copy\n    # a comment\n${indent(b, '    ')}`,
    `${a}  manifests: |\n${indent(`${b}---\n${c}`, '    ')}`,
    `${a}  manifests:\n  -\n${indent(b, '    ')}`,
    `${a}  description: |\n    For example:\n\n${indent(b, '    ')}`,
    `${a}  template:\n    spec: {}\n    apiVersion: v1\n    kind: Pod\n    metadata: {}\n`,
    indent(a),
  ])('an object that is nested on purpose is left alone: %#', (text) => {
    expect(read(text).diagnostics).toEqual([])
  })
})

describe('a List that is not whole', () => {
  const lines = list(a).split(/(?<=\n)/)
  test('lacks its end, its start or its other pages', () => {
    expect(problems(lines.slice(0, -3).join(''))).toEqual(['broken-list 2'])
    expect(problems(lines.slice(-3).join(''))).toEqual(['broken-list 1'])
    expect(problems(`${list(a)}  continue: abc\n`)).toEqual(['broken-list 10'])
  })

  test.each([
    ['items:', 'itmes:'],
    ['items:', 'objects:'],
    ['List', 'Lsit'],
  ])('has %s written as %s, which the fix mends', (right, wrong) => {
    expect(fixed(list(a).replace(right, wrong))).toBe(list(a))
  })
})

test('a misspelt kind or group is an error with a fix', () => {
  expect(fixed(object('Wigdet', 'a'))).toBe(a)
  expect(fixed(object('widget', 'a'))).toBe(a)
  expect(fixed(object('Widget', 'a', 'exampel.io/v1'))).toBe(a)
})

test('a fragment is an error at its place', () => {
  expect(problems(`${a}---\nspec: {}\n---\nhello\n---\nkind: Widget\n`)).toEqual([
    'not-an-object 8',
    'not-an-object 10',
    'not-an-object 12',
  ])
  expect(problems('apiVersion: example.io/v1\nkind: Widget\n')).toEqual(['invalid-name 1'])
})

test('other kinds are passed over and named, once for each kind', () => {
  const pods = `${object('Pod', 'p', 'v1')}---\n${object('Pod', 'q', 'v1')}`
  const input = read(
    `${a}---\n${pods}---\n${object('Widget', 'x', 'other.dev/v1')}---\nkind: SecretList\napiVersion: v1\nitems: []`,
  )
  expect(names(input)).toEqual(['a'])
  expect(input.notChecked.map(({ message }) => message.split(' not used')[0])).toEqual([
    'Pod p (v1, line 8) and 1 more were',
    'Widget x (other.dev/v1, line 22) was',
    'SecretList (v1, line 29) was',
  ])
})

test('of two with one name the later counts, and a single role refuses a second', () => {
  const twice = `${a}---\n${a.replace('size: 1', 'size: 2')}`
  expect(read(twice).used.widgets).toMatchObject([{ value: { spec: { size: 2 } } }])
  expect(problems(twice)).toEqual(['duplicate-resource 11'])
  expect(readInput(twice, { one: { rest: true, single: true } }).diagnostics).toMatchObject([
    { id: 'several-objects' },
  ])
})

test('a text past the limit is refused before it is sorted', () => {
  expect(read(list(a, b, c), { limit: 2 })).toMatchObject({
    used: { widgets: [] },
    diagnostics: [{ id: 'input-limit' }],
  })
})
