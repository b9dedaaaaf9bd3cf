import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { propagate } from './propagate.ts'

const cases = readFileSync(new URL('./recorded/fleet.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))

/** A failure's wording is not compared, nor what the recording leaves out. */
const comparable = ({ binding, failing, ...rest }) => ({
  ...rest,
  binding: binding && {
    ...binding,
    aggregatedStatus: binding.aggregatedStatus.map(({ appliedMessage: _, ...item }) => item),
  },
  failing: failing.map(({ operation, cluster = '' }) => `${operation} ${cluster}`).sort(),
})

test.for(cases.map((each) => [each.name, each]))('as a real control plane: %s', async ([, recorded]) => {
  const { snapshots, error } = await propagate(recorded)

  expect(error).toBeUndefined()
  expect(snapshots.map(comparable)).toEqual(recorded.expect.snapshots.map(comparable))
})
