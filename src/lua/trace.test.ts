import { describe, expect, test } from 'vitest'
import { toLua } from './data.ts'
import { run } from './testing/run.ts'

test('a trace has the lines that ran and what each assigned', () => {
  const { trace } = run(
    `
    local seen = {}
    for _, n in ipairs({ 1, 2 }) do
      if n > 5 then
        seen.big = {
          n }
      elseif n > 0 then
        seen.last = n
      else
        error("no")
      end
    end
    return seen`,
    { trace: true },
  )
  expect(trace.runnable).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 13])
  expect(trace.ran).toEqual([1, 2, 3, 4, 7, 8, 13])
  expect(trace.assigned).toEqual([
    { line: 1, name: 'obj', value: 'nil', holds: 'nil', times: 1 },
    { line: 2, name: 'seen', value: '{}', holds: 'table', times: 1 },
    { line: 3, name: 'n', value: '2', holds: 'number', times: 2 },
    { line: 8, name: 'seen.last', value: '2', holds: 'number', times: 2 },
    { line: 13, name: 'return', value: '{ last = 2 }', holds: 'table', times: 1 },
  ])
})

test('a trace tells objects and modules from other tables', () => {
  const obj = toLua({ apiVersion: 'v1', metadata: { name: 'a' } })
  const { assigned } = run('local m, meta = math, obj.metadata', { trace: true }, obj).trace
  expect(assigned.map(({ holds }) => holds)).toEqual(['object', 'module', 'table'])
})

test.each([
  ['return obj.spec', { kind: 'index', type: 'nil', key: 'spec' }],
  ['return 1 + obj', { kind: 'binary', operator: '+', types: ['number', 'nil'] }],
  ['return {} .. "a"', { kind: 'binary', operator: '..', types: ['table', 'string'] }],
  ['return obj > 1', { kind: 'compare', types: ['number', 'nil'] }],
  ['return #obj', { kind: 'unary', operator: '#', type: 'nil' }],
  [
    'return ("a"):sub(obj)',
    { kind: 'argument', callee: 'sub', position: 2, expected: 'number', type: 'nil' },
  ],
  ['obj()', { kind: 'call', type: 'nil' }],
  ['setmetatable({})', { kind: 'refused', callee: 'setmetatable' }],
  ['return ("a"):rep(2)', { kind: 'refused', callee: 'rep' }],
  ['for i = 1, obj do end', { kind: 'loop-bound', role: 'limit', type: 'nil' }],
  ['local t = {} t[obj] = 1', { kind: 'key', type: 'nil' }],
  ['error("attempt to compare nil with number")', undefined],
])('%s fails with its cause as data', (body, cause) => {
  expect(run(body).error.cause).toEqual(cause)
})

test('coverage tells two branches on one line apart, and keeps no values', () => {
  const [first, second] = [true, false].map(
    (obj) => run('if obj then x = 1 else x = 2 end', { coverage: true }, obj).trace,
  )
  expect(first.reached).not.toEqual(second.reached)
  expect(first).toMatchObject({ ran: [1], assigned: [] })
})

test('a failed run keeps its trace', () => {
  expect(run('\nerror("x")\nlocal a = 1', { trace: true }).trace).toMatchObject({
    runnable: [1, 2, 3],
    ran: [1, 2],
  })
})

describe('an attempt to index nil', () => {
  const failure = (body) => run(body, {}, toLua({ spec: { list: [] }, status: { ready: 1 } })).error

  test("names the path and the keys beside it, and keeps Karmada's message", () => {
    expect(failure('return obj.staus.ready')).toMatchObject({
      message: "<string>:1: attempt to index a non-table object(nil) with key 'ready'",
      nilPath: { path: 'obj.staus', key: 'staus', keys: ['spec', 'status'] },
      range: { start: { line: 1, column: 24 }, end: { line: 1, column: 33 } },
    })
  })

  test.each([
    ['return obj.status.ready + obj.spec.other.ready', 'obj.spec.other'],
    ['local s = obj.state\nreturn s.ready', 'obj.state'],
    ['local i = 1 return obj.spec.list[i].name', 'obj.spec.list[i]'],
    ['obj.meta.name = "x"', 'obj.meta'],
    ['return obj.kind:lower()', 'obj.kind'],
    ['return tonumber("x").y', 'tonumber("x")'],
  ])('in %j blames %s', (body, path) => {
    expect(failure(body).nilPath.path).toBe(path)
  })

  test('offers the names in scope for an unknown global', () => {
    expect(failure('return ojb.spec').nilPath).toMatchObject({
      key: 'ojb',
      keys: expect.arrayContaining(['obj', 'string']),
    })
  })
})
