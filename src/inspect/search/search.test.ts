import { expect, test } from 'vitest'
import { Budget } from './budget.ts'
import { search, shrink } from './search.ts'

/** A lock of four digits, which tells only how many of the first ones are right. */
function lockOf(secret, budget) {
  const turn = (place, digit) => (code) => code.slice(0, place) + digit + code.slice(place + 1)
  return {
    starts: ['0000'],
    keyOf: (code) => code,
    run(code) {
      budget.spend(1)
      return [...`${code}x`].findIndex((digit, place) => digit !== secret[place])
    },
    marksOf: (right) => [right],
    changesOf: () => [0, 1, 2, 3].flatMap((place) => [...'0123456789'].map((digit) => turn(place, digit))),
  }
}

const searchLock = (steps, options) => {
  const budget = new Budget(steps)
  return search(lockOf('7319', budget), budget, options)
}

test('what is new is built on, so that few of the inputs need be tried', () => {
  const { tried, isWhole } = searchLock(10_000, { patience: 0 })

  expect(tried.filter(({ isNovel }) => isNovel).map(({ input }) => input)).toEqual([
    '0000',
    '7000',
    '7300',
    '7310',
    '7319',
  ])
  expect(tried.length).toBeLessThan(200)
  expect(isWhole).toBe(true)
})

test('the seed and the steps decide what is tried', () => {
  const inputsOf = (seed) => searchLock(10_000, { seed }).tried.map(({ input }) => input)

  expect(inputsOf(1)).toEqual(inputsOf(1))
  expect(inputsOf(1)).not.toEqual(inputsOf(2))
  expect(searchLock(21)).toMatchObject({ isWhole: false, tried: { length: 20 } })
})

test('shrinking keeps the smallest so far when its steps run out', () => {
  const shrunk = (budget) =>
    shrink(
      100,
      (number) => [number - 1],
      (number) => budget.spend(1) ?? number >= 60,
    )

  expect([shrunk(new Budget(1000)), shrunk(new Budget(11))]).toEqual([60, 90])
})
