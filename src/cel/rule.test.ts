import { describe, expect, test } from 'vitest'
import { oldestRelease } from './releases.ts'
import { compileMessageExpression, compileRule, isTypeable } from './rule.ts'
import { answer, programOf } from './testing/run.ts'

const integer = { type: 'integer' }
const object = (properties) => ({ type: 'object', properties })

describe('compiling', () => {
  test('a problem is placed in UTF-16 units for the editor, and in code points in the message', () => {
    expect(answer("true &&\n'😀' == self.nmae")).toMatchObject({
      message: expect.stringContaining('<input>:2:12:'),
      problems: [{ message: "undefined field 'nmae'", line: 2, column: 13 }],
    })
  })

  test('a messageExpression must be a string, and is refused in its own words', () => {
    const site = { schema: integer, isResource: false }
    expect(compileMessageExpression('string(self)', site).status).toBe('compiled')
    expect(compileMessageExpression('self > 0', site).message).toBe(
      'messageExpression must evaluate to a string',
    )
    expect(compileRule('self > 0', site).status).toBe('compiled')
    expect(compileMessageExpression('nope', site).message).toMatch(
      /^messageExpression compilation failed: ERROR/,
    )
  })

  test('a loop variable called oldSelf does not make a transition rule', () => {
    expect([...programOf('[1].all(oldSelf, oldSelf > 0)').names]).toEqual([])
    expect([...programOf('self == oldSelf').names]).toEqual(['self', 'oldSelf'])
  })

  test('a list of untyped items has no CEL type', () => {
    expect(
      isTypeable({ type: 'array', items: { 'x-kubernetes-preserve-unknown-fields': true } }, false),
    ).toBe(false)
    expect(isTypeable({ type: 'array', items: integer }, false)).toBe(true)
  })

  test.each([
    "google.protobuf.Duration{seconds: 1} == duration('1s')",
    "'%e'.format([1.0]) == ''",
    "timestamp(0).getHours('Local') == 0",
    '[?dyn(1)] == []',
    "isQuantity('1e99999')",
  ])('%s is not checked, and neither passes nor fails', (rule) =>
    expect(answer(`(${rule}) || true`).status).toBe('not-checked'),
  )
})

describe('running', () => {
  test('a resource shows its name and kind without declaring them', () => {
    const self = { kind: 'Widget', metadata: { name: 'w', labels: { a: 'b' } } }
    expect(answer("self.kind + self.metadata.name == 'Widgetw'", { self, isResource: true })).toBe(true)
  })

  test('optionalOldSelf is empty on a create and holds the old value on an update', () => {
    const site = { schema: integer, optionalOldSelf: true, self: 2 }
    expect(answer('oldSelf.hasValue()', site)).toBe(false)
    expect(answer('oldSelf.value() == 0', { ...site, oldSelf: 0 })).toBe(true)
  })

  test('an old value of the wrong type is an error only where it is read', () => {
    const site = {
      schema: object({ a: integer, b: integer }),
      self: { a: 1, b: 1 },
      oldSelf: { a: 1, b: 'x' },
    }
    expect(answer('self.a == oldSelf.a', site)).toBe(true)
    expect(answer('self.b == oldSelf.b', site).message).toBe('invalid data, expected int, got string')
  })

  test('__proto__ and constructor are ordinary keys', () => {
    const site = {
      schema: { type: 'object', additionalProperties: integer },
      self: JSON.parse('{"__proto__": 1}'),
    }
    expect(answer("self['__proto__'] == 1 && !has(self.constructor)", site)).toBe(true)
  })

  test('empty properties beside additionalProperties still make a map', () => {
    const schema = { type: 'object', properties: {}, additionalProperties: integer }
    expect(answer('self.a == 1', { schema, self: { a: 1 } })).toBe(true)
  })

  test('a list built by one run does not leak into the next', () => {
    const site = { schema: { type: 'array', items: integer }, self: [1] }
    const rule = 'self.map(x, x) == [1] && self.transformMap(i, x, x) == {0: 1}'
    expect([answer(rule, site), answer(rule, site)]).toEqual([true, true])
  })
})

describe('the oldest release', () => {
  const schema = object({ n: integer, port: { 'x-kubernetes-int-or-string': true }, namespace: integer })

  test.each([
    ["['a'].all(x, x.find('a') == x) && self.port < 1 && self.__namespace__ > 0", 25],
    ['self.n < 1.5', 29],
    ['self.?n.hasValue()', 29],
    ["isQuantity('1')", 29],
    ["'%d'.format([1]) == '1' && isQuantity('1')", 30],
    ["isIP('::')", 31],
    ['self.namespace > 0', 32],
    ['[1].all(i, v, v > i)', 33],
    ['[1].first().hasValue()', 33],
    ["isSemver('1.0.0')", 34],
  ])('for %s is 1.%i', (rule, minor) => {
    expect(oldestRelease(programOf(rule, schema).needs).minor).toBe(minor)
  })

  test('is named for a rule that is refused only for being too new', () => {
    expect(oldestRelease([answer('[1].distinct() == [1]').tooNew]).minor).toBe(35)
    expect(answer("'a'.reverse() == 'a'").tooNew).toBeUndefined()
  })
})
