import { expect, test } from 'vitest'
import { readCases } from '../karmada/testing/recorded.ts'
import { render } from './render.ts'

const cases = readCases(new URL('./recorded/policies.jsonl', import.meta.url))

// That a Work fails is compared, and not its message: Rulepad's names the rule, and quotes no value.
const judged = ({ refused, templates }) => ({
  refused: Object.keys(refused).sort(),
  templates: Object.entries(templates)
    .map(([key, { policy, clusters, manifests, unschedulable, failed = {} }]) => {
      return { key, policy, clusters, manifests, unschedulable, failed: Object.keys(failed).sort() }
    })
    .sort((a, b) => a.key.localeCompare(b.key)),
})

test.each(cases)('$name', async (recorded) => {
  expect(judged(await render({ resources: recorded.render }))).toEqual(judged(recorded.expect))
})
