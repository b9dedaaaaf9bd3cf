import { expect, test } from 'vitest'
import { parse } from '../syntax/parse.ts'
import { Vm } from '../vm.ts'
import { compile } from './compile.ts'

const scriptOf = (body) => `function F(t)\n${body}\nend`
const shapesOf = (body, dialect = {}) =>
  compile(parse(scriptOf(body)).script, dialect).shapes.map(({ kind }) => kind)
const run = (body, options) => new Vm().run(scriptOf(body), 'F', [], 1, options)
const fifty = '1, '.repeat(50)

test.each([
  ['merged-nil', 'local a = 0 a = tostring(t) or nil local b', 'local a = 0 a = tostring(t) local b'],
  ['merged-nil', 'local a, b, c = 1, 2, 3 b = nil local d', 'local a, b, c = 1, 2, 3 a = nil local d'],
  ['merged-nil', 'local a while a == nil do a = 1 end', 'local a while not a do a = 1 end'],
  ['unset-control', 'for k in next, { 1 } do t = k end', 'for k in next, { 1 }, nil do t = k end'],
  [
    'call-before-iterator',
    'for k in require("_G").pairs({}) do end',
    'for k in ("a"):lower():gmatch(".") do end',
  ],
  ['leading-jump', 'for k in pairs({ 1 }) do break end', 'for k = 1, 2 do break end'],
  [
    'open-closure',
    'while true do t = 1 do local n t = function() return n end break end end',
    'while true do local n do t = function() return n end break end end',
  ],
  ['overwritten-locals', 't = (type(t))', 't = type(t)'],
  ['fiftieth-item', `t = { ${fifty} type(t) }`, `t = { ${fifty} 1, type(t) }`],
])('%s is declined on its line, traced or not, and its twin runs: %s', (kind, faulty, twin) => {
  expect([shapesOf(faulty), shapesOf(twin)]).toEqual([[kind], []])
  for (const options of [{}, { trace: true }]) {
    const declined = { kind: 'declined', line: 2, message: expect.stringMatching(/^Not checked/) }
    expect(run(faulty, options).error).toMatchObject(declined)
    expect(run(twin, options).error).toBeUndefined()
  }
})

test('a run that does not come to the shape is answered', () => {
  expect(run('if t then for k in next, t do end end return 1').values).toEqual([1])
})

test('pcall does not turn a declined run into an answer', () => {
  expect(run('return pcall(function() for k in next, { 1 } do end end)').error.kind).toBe('declined')
})

test('a merged nil does no harm in a register that nothing has used', () => {
  expect(shapesOf('local phase = t and t.phase or nil return phase ~= nil')).toEqual([])
})

test('before gopher-lua 1.1, only the last target is computed in its own register', () => {
  const body = 'local n t, n = type(t), 1'
  expect([shapesOf(body), shapesOf(body, { isOlder: true })]).toEqual([['overwritten-locals'], []])
})
