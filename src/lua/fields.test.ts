import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Fields } from './fields.ts'

const keys = [...Array(40).keys()].map((number) => (number % 3 ? `key${number}` : number + 0.5))

test('copies find their own keys in order, and never those added to another', () => {
  const step = fc.record({ table: fc.nat(), key: fc.option(fc.constantFrom(...keys), { freq: 15 }) })
  fc.assert(
    fc.property(fc.array(step, { maxLength: 300, size: 'max' }), (steps) => {
      const tables = [{ fields: new Fields(), added: [] }]
      for (const { table, key } of steps) {
        const { fields, added } = tables[table % tables.length]
        if (key === null) tables.push({ fields: fields.copy(), added: [...added] })
        else if (!added.includes(key)) fields.add(key, added.push(key))
      }
      for (const { fields, added } of tables) {
        expect(keys.map((key) => fields.placeOf(key))).toEqual(keys.map((key) => added.indexOf(key)))
        expect(fields.values).toEqual(added.map((_, place) => place + 1))
      }
    }),
    { seed: 7, numRuns: 100 },
  )
})
