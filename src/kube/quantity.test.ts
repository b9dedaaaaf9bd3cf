import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  addQuantities,
  approximateFloat,
  asInt64,
  compareQuantities,
  formatQuantity,
  parseQuantity,
  quantityFromJson,
  scaledValue,
  zeroQuantity,
} from './quantity.ts'

const sum = (...texts) => formatQuantity(texts.map(parseQuantity).reduce(addQuantities, zeroQuantity))

test.each([
  ['1024Mi', '1Gi'],
  ['1.5Gi', '1536Mi'],
  ['0.5Ki', '512'],
  ['0.25', '250m'],
  ['1e+21', '1e+21'],
  ['12000e-1', '1200'],
  ['0.30000000000000004', '300000001n'],
  ['-0.0000000001', '-1n'],
  ['1e-2000000000', '1e-9'],
  ['16Ei', '9223372036854775807'],
  ['1000E', '1'],
  ['Mi', '0'],
  ['-', '0'],
])('%s prints as %s', (text, expected) => {
  expect(formatQuantity(parseQuantity(text))).toBe(expected)
})

test.each([
  ['', /regular expression/],
  [' 1', /regular expression/],
  ['1GB', /regular expression/],
  ['1K', /suffix/],
  ['1e', /suffix/],
  ['Ei', /numeric part/],
  ['1e999999999', /at most/],
])('%j is refused', (text, expected) => {
  expect(parseQuantity(text).error).toMatch(expected)
})

test('a sum takes the format of what was added while it was zero', () => {
  expect([sum('1Gi', '1G'), sum('1G', '1Gi'), sum('1', '-1', '2Ki'), sum('1Ki', '1m')]).toEqual([
    '2073741824',
    '2073741824',
    '2Ki',
    '1024001m',
  ])
})

test('floats carry the error of Kubernetes’ multiplication', () => {
  expect(approximateFloat(parseQuantity('700m'))).toBe(0.7000000000000001)
})

test('scaled values round away from zero', () => {
  expect(['1001m', '-1001m', '2'].map((text) => scaledValue(parseQuantity(text)))).toEqual([2n, -2n, 2n])
})

test('only amounts held as whole 64-bit numbers count as integers', () => {
  expect(['2k', '1000m', '1.5Gi', '10E'].map((text) => asInt64(parseQuantity(text)))).toEqual([
    2000n,
    undefined,
    undefined,
    undefined,
  ])
})

test('a field takes numbers, padded text and null', () => {
  expect([0.5, ' 2Gi ', null].map((value) => formatQuantity(quantityFromJson(value)))).toEqual([
    '500m',
    '2Gi',
    '0',
  ])
  expect(quantityFromJson(true)).toHaveProperty('error')
})

test('addition and comparison agree with exact arithmetic', () => {
  const nanosPer = {
    n: 1n,
    m: 10n ** 6n,
    '': 10n ** 9n,
    G: 10n ** 18n,
    e4: 10n ** 13n,
    Ki: (10n ** 9n) << 10n,
    Gi: (10n ** 9n) << 30n,
  }
  const amount = fc
    .tuple(fc.bigInt(-(10n ** 9n), 10n ** 9n), fc.constantFrom(...Object.keys(nanosPer)))
    .map(([digits, suffix]) => ({ text: `${digits}${suffix}`, nanos: digits * nanosPer[suffix] }))
  fc.assert(
    fc.property(amount, amount, (a, b) => {
      expect(scaledValue(parseQuantity(sum(a.text, b.text)), -9)).toBe(a.nanos + b.nanos)
      expect(compareQuantities(parseQuantity(a.text), parseQuantity(b.text))).toBe(
        Math.sign(Number(a.nanos - b.nanos)),
      )
    }),
    { seed: 1, numRuns: 1000 },
  )
})
