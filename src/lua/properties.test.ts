import fc from 'fast-check'
import { expect, test } from 'vitest'
import { toBytes, toText } from './bytes.ts'
import { Vm } from './vm.ts'

const seeded = { seed: 1, numRuns: 300 }

/** A `~` stands where a space or line break may go. */
const statement = fc.constantFrom(
  'local a~=~1 +~2',
  'x,~y~=~"a" ..~"b",~{~1,~k =~type(~1~)~}',
  'local b b~=~x~and~y',
  'x = [[~long~]] --[[~note~]]',
  'x = "a\\\nb"',
  'if x~then~x = 1~elseif~y then~else~end',
  'for i = 1,~2 do~x = i~end',
  'repeat~until~true',
  'local function f(~...~)~return~...~end',
  'do goto z~::z::~end',
)
const gap = fc.constantFrom(' ', '\n', '\n\n', ' --c\n')

test('an error names its line, however the lines before it are broken', () => {
  const script = fc.tuple(
    fc.array(statement),
    fc.array(gap, { minLength: 1 }),
    fc.constantFrom('\n', '\r\n', '\r'),
  )
  fc.assert(
    fc.property(script, fc.boolean(), ([statements, gaps, lineEnd], trace) => {
      let used = 0
      const lead = [...statements, ''].join('\n').replaceAll('~', () => gaps[used++ % gaps.length])
      const line = lead.split('\n').length
      const source = `${lead}error("here")`.replaceAll('\n', lineEnd)
      expect(new Vm().run(source, 'F', [], 1, { trace }).error.message).toBe(`<string>:${line}: here`)
    }),
    seeded,
  )
})

test('any text gives a result or an error of Lua, never one of JavaScript', () => {
  const words =
    'local function F end if then else for in do while return break goto not and or nil x pcall string.format table.sort ( ) { } [ ] = == , ; . .. ... : :: # - + ^ 1 0x 1e " \' [[ ]] -- \\ \n "%s"'
  const soup = fc
    .array(fc.constantFrom(...words.split(' ')), { maxLength: 8 })
    .map((parts) => parts.join(' '))
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    soup,
    soup.map((body) => `function F(...) return ${body} end`),
  )
  fc.assert(
    fc.property(text, (source) => {
      const { values, error } = new Vm().run(source, 'F', [], 1, { maxSteps: 5000 })
      if (error)
        expect(error.message).toMatch(/^(<string>|compile error|not found function|F is not a function)/)
      else expect(values).toHaveLength(1)
      expect(error?.kind).not.toBe('limit')
    }),
    { seed: 1, numRuns: 3000 },
  )
})

test('text survives the trip through bytes, and each stray byte shows once', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) => {
      expect(toText(toBytes(text))).toBe(text)
      expect(toText(`${toBytes(text)}\xe9\x9b`)).toBe(`${text}\ufffd\ufffd`)
    }),
    seeded,
  )
})
