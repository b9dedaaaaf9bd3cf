import { expect, test } from 'vitest'
import { hasBound, maxCardinality } from '../schema/schema-types.ts'
import { programOf } from '../testing/run.ts'
import { estimateCost } from './cost.ts'

const name = { type: 'string' }
const names = { type: 'array', items: name }
const note = { type: 'string' }
const schema = { type: 'object', properties: { names, note } }

test('an estimate names the schema nodes that it depends on, and no others', () => {
  const { sized } = estimateCost(
    programOf("size(self.note) > 0 && self.names.all(n, n.matches('^a+$'))", schema),
  )
  expect(sized).toHaveLength(2)
  expect(new Set(sized).has(names) && new Set(sized).has(name)).toBe(true)
})

test('pretended bounds give the estimate of a schema that has them', () => {
  const rule = "self.names.all(n, n.matches('^a+$'))"
  const bounded = {
    type: 'object',
    properties: { names: { ...names, maxItems: 10, items: { ...name, maxLength: 5 } } },
  }
  const bounds = new Map<object, number>([
    [names, 10],
    [name, 5],
  ])
  // self.names and the result, then for each item the loop, the variable and ceil(21 / 10) * 1.
  expect(estimateCost(programOf(rule, schema), bounds).cost).toBe(3n + 10n * (3n + 1n + 3n))
  expect(estimateCost(programOf(rule, bounded)).cost).toBe(73n)
})

test('a name that the CRD does not declare is no place for a bound', () => {
  expect(estimateCost(programOf("self.metadata.name.contains('a')", schema, true))).toEqual({
    cost: 314_576n,
    sized: [],
  })
})

test('arithmetic stops at 2^64 - 1', () => {
  const rule = 'self.names.all(a, self.names.all(b, self.names.all(c, self.names.all(d, true))))'
  expect(estimateCost(programOf(rule, schema)).cost).toBe(2n ** 64n - 1n)
})

test('an enum or a time format bounds a string, but base64 does not', () => {
  const strings = [{ enum: ['a'] }, { format: 'date' }, { maxLength: 0 }, { format: 'byte' }, {}]
  expect(strings.map((extra) => hasBound({ type: 'string', ...extra }))).toEqual([
    true,
    true,
    true,
    false,
    false,
  ])
})

test('required fields without a default make fewer objects fit in a request', () => {
  const properties = { ab: { type: 'integer' }, cd: { type: 'integer', default: 1 } }
  expect(maxCardinality({ type: 'object', properties, required: ['ab', 'cd'] }, false)).toBe(3_145_728n / 10n)
})
