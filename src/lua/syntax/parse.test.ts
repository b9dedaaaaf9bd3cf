import { expect, test } from 'vitest'
import { parse } from './parse.ts'

/** For scripts of one line. */
function mended(script) {
  const { range, replacement } = parse(script).error
  return script.slice(0, range.start.column - 1) + replacement + script.slice(range.end.column - 1)
}

test.each([
  ['x = a != b', 'x = a ~= b'],
  ['x = a !== b', 'x = a ~= b'],
  ['x = a === b', 'x = a == b'],
  ['x = a&&b', 'x = a and b'],
  ['x = a || b', 'x = a or b'],
  ['x = !a', 'x = not a'],
  ['x = a ** 2', 'x = a ^ 2'],
  ['t.n += 1', 't.n = t.n + 1'],
  ['n++', 'n = n + 1'],
  ['// note', '-- note'],
  ['# note', '-- note'],
  ['x = “é”', 'x = "é"'],
  ['x =\u00a01', 'x = 1'],
  ['let x = 1', 'local x = 1'],
  ['if a = 1 then end', 'if a == 1 then end'],
  ['if a then elif b then end', 'if a then elseif b then end'],
  ['if a then elif (b) then end', 'if a then elseif (b) then end'],
  ['if a then else if b then end', 'if a then elseif b then end'],
  ['x = "a":upper()', 'x = ("a"):upper()'],
])('%j is mended to %j', (broken, expected) => {
  expect(mended(broken)).toBe(expected)
  expect(parse(expected).error).toBeUndefined()
})

test.each([
  ['x = a // b', 'math.floor(a / b)', 1],
  ['for i = 1, 2 do\ncontinue\nend', 'goto continue', 2],
  ['n *= 2', 'n = n * …', 1],
  ['x = 512Mi\nreturn', '"512Mi"', 1],
  ['x = a & b', 'no bitwise operators', 1],
  ['x = { "a": 1 }', 'name = value', 1],
  ['x = [1]', 'braces', 1],
  ['x = t.end', '["end"]', 1],
  ['x = 1\nfunction f()\nx = 2', 'missing its `end`', 2],
  ['x = "abc\ny = 1', 'closing quote', 1],
])('%j is explained with %j on line %i', (script, advice, line) => {
  expect(parse(script).error).toMatchObject({ hint: expect.stringContaining(advice), line })
})

test('the webhook gets the line break that ends a syntax error', () => {
  expect(parse('x = ').error.raw).toBe('<string> at EOF:   syntax error\n')
})

test.each([
  ['x = 1\nbreak', 'line(2) <string>: no loop to break'],
  ['while x do f(function() break end) end', 'line(1) <string>: no loop to break'],
  ['function f() return ... end', "line(1) <string>: cannot use '...' outside a vararg function"],
  ['::a::\n::a::', "line(3) <string>: label 'a' already defined on line 1"],
  ['function f()\ndo ::a:: end goto a\nend', "line(3) <string>: no visible label 'a' for <goto> at line 2"],
  ['goto a\nlocal x\n::a:: f()', "line(4) <string>: <goto a> at line 1 jumps into the scope of local 'x'"],
])('%j parses, and does not compile', (script, message) => {
  expect(parse(script).error.message).toBe(`compile error near ${message}`)
})

test('a function may have 200 locals', () => {
  const withLocals = (count) => `\nfunction f() local ${Array.from({ length: count }, (_, i) => `a${i}`)} end`
  expect(parse(withLocals(200)).error).toBeUndefined()
  expect(parse(withLocals(201)).error.message).toBe(
    'compile error near line(2) <string>: too many local variables',
  )
})

test('names resolve to their variables', () => {
  const { scopes } = parse('local a = a\nfunction f(p) for _, v in b do a = v.c end end').script
  expect(scopes.globals.map(({ node, write }) => [node.name, write])).toEqual([
    ['a', false],
    ['f', true],
    ['b', false],
  ])
  expect(scopes.globals[2].visible()).toEqual(['p', 'a'])
  expect(
    scopes.variables.map(({ name, kind, references }) => `${kind} ${name} ${references.length}`),
  ).toEqual(['local a 1', 'parameter p 0', 'loop _ 0', 'loop v 1'])
})
