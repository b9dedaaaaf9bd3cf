import { expect, test } from 'vitest'
import { sourceOf } from '../source/source.ts'
import { markedText } from '../testing/scripts.ts'
import { idleCode } from './idle-code.ts'

function marked(body) {
  const script = `function AggregateStatus(obj, items)\n${body}\nreturn obj\nend`
  const found = [...idleCode.find(sourceOf(script, 'AggregateStatus'))]
  return found.map(({ range }) => markedText(script, range))
}
const each = (body) => `for _, item in ipairs(items) do\n${body}\nend`

test.each([
  ['n', `local n = 0 ${each('n = n + item.n')}`, 'obj.n = n'],
  ['most', `local most = 0 ${each('if item.n > most then most = item.n end')}`, 'obj.n = most'],
  ['all', `local all = {} ${each('table.insert(all, item)')}`, 'obj.all = all'],
])('%s is computed and never used, until it is stored', (name, body, store) => {
  expect(marked(body)).toEqual([name])
  expect(marked(`${body} ${store}`)).toEqual([])
})

test.each([
  ['all', 'local all = {}', 'table.insert(all, item)', 'obj.all = all'],
  ['seen', 'local seen = {}', 'seen[item.name] = true', 'obj.any = next(seen) ~= nil'],
  ['n', 'local n = 0', 'n = n + 1', 'obj.n = n'],
  ['ok', 'local ok = true', 'ok = ok and item.ok', 'if ok then obj.ok = 1 end'],
])('%s is used and never changed, until the loop does so', (name, start, change, use) => {
  expect(marked(`${start} ${each('obj.last = item')} ${use}`)).toEqual([name])
  expect(marked(`${start} ${each(change)} ${use}`)).toEqual([])
})

test('a count that is only ever set to 1', () => {
  const counting = (value) => `local n = 0 ${each(`n = ${value}`)} obj.all = n == #items`
  expect([marked(counting('1')), marked(counting('n + 1'))]).toEqual([['n'], []])
})

test.each([
  ['obj.status == nil', 'if TEST then obj.n = obj.status.n end'],
  ['obj.a == nil', 'if TEST then obj.b = obj.a end'],
  ['obj.a == nil', 'obj.b = TEST and obj.a > 1'],
  ['items ~= nil', `if TEST then return obj end ${each('obj.last = item')}`],
  ['obj.status ~= nil', 'if TEST then obj.status = {} end obj.status.n = 1'],
])('%s is the wrong way round in %s', (wrong, body) => {
  const right = wrong.replace(/[=~]=/, (operator) => (operator === '==' ? '~=' : '=='))
  expect(marked(body.replace('TEST', wrong))).toEqual([wrong])
  expect(marked(body.replace('TEST', right))).toEqual([])
})

test('an empty body, and a field that is compared with itself', () => {
  expect(marked('if obj.a then end')).toEqual(['if obj.a then'])
  expect(marked('local want = obj.spec.n obj.ok = want == obj.spec.n')).toEqual(['want == obj.spec.n'])
})

test.each([
  'if obj.a then else obj.b = 1 end',
  'local none = {} for _, each in ipairs(items or none) do obj.last = each end',
  'local _, last = 0, 0 _, last = next(obj) obj.last = last',
  'local status = {} obj.status = status obj.status.n = 1',
  'local old = obj.spec.n obj.spec.n = 1 obj.same = old == obj.spec.n',
  'local function fill(o) o.a = {} end if obj.a == nil then fill(obj) obj.b = obj.a.b end',
])('nothing is idle in %s', (body) => expect(marked(body)).toEqual([]))

test('a table that is built and never kept', () => {
  expect(marked('local entry = { name = obj.name }')).toEqual(['entry'])
  expect(marked('local entry = { name = obj.name } obj.entry = entry')).toEqual([])
})
