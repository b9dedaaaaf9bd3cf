import { expect, test } from 'vitest'
import { readCases, requestOf } from '../karmada/testing/recorded.ts'
import { inspect } from './inspect.ts'

for (const recorded of readCases(new URL('./recorded/pitfalls.jsonl', import.meta.url))) {
  test(recorded.name, async () => {
    const { findings, stoppedEarly } = await inspect(requestOf(recorded))

    expect([...new Set(findings.map(({ id }) => id))]).toEqual(recorded.finding ? [recorded.finding] : [])
    expect(stoppedEarly).toBe(false)
  })
}
