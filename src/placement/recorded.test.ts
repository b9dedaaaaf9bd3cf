import { expect, test } from 'vitest'
import { readCases } from '../karmada/testing/recorded.ts'
import { schedule } from './schedule.ts'

test.each(readCases(new URL('./recorded/placement.jsonl', import.meta.url)))('$name', async (recorded) => {
  expect(await schedule(recorded)).toEqual(recorded.expect)
})
