import fc from 'fast-check'
import { expect, test } from 'vitest'
import { divide } from './divide.ts'

const weighted = (weights) => weights.map((weight, index) => ({ name: `c${index}`, weight }))
const sharesOf = (total, weights, options?) =>
  divide(total, weighted(weights), options).shares.map(({ replicas }) => replicas)
const totalAndWeights = [
  fc.nat(60),
  fc.array(fc.nat(9), { minLength: 1, maxLength: 6 }).filter((all) => all.some(Boolean)),
]

test('shares are those of giving each next replica to the highest odd quotient', () => {
  const property = fc.property(...totalAndWeights, (total, weights) => {
    const shares = weights.map(() => 0)
    const quotient = (i) => weights[i] / (2 * shares[i] + 1)
    for (let given = 0; given < total; given++)
      shares[[...weights.keys()].sort((a, b) => quotient(b) - quotient(a) || shares[a] - shares[b])[0]]++
    expect(sharesOf(total, weights)).toEqual(shares)
  })
  fc.assert(property, { seed: 16 })
  expect(sharesOf(2 ** 31 - 1, [1, 1])).toEqual([2 ** 30, 2 ** 30 - 1])
})

test('a tie is reported exactly when the uid would change the shares', () => {
  const property = fc.property(...totalAndWeights, (total, weights) => {
    const [even, odd] = ['a', 'b'].map((uid) => sharesOf(total, weights, { uid }).join())
    expect(divide(total, weighted(weights)).ties.length > 0).toBe(even !== odd)
  })
  fc.assert(property, { seed: 30 })
})

test('before 1.16 the remainder goes to the heaviest, and no uid settles a tie', () => {
  expect(sharesOf(4, [5, 2, 1])).toEqual([2, 1, 1])
  expect(sharesOf(4, [5, 2, 1], { release: '1.15' })).toEqual([3, 1, 0])
  expect(divide(3, weighted([1, 1]), { release: '1.15', uid: 'a' }).ties).toEqual([['c0', 'c1']])
})
