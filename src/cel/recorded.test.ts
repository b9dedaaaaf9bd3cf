// rules.jsonl holds rules written for Rulepad and what kube-apiserver 1.34.3 answered. Its first line is the schema
// and the object that all of them ran on. The random number in the server's type names is left out.
import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { readDocuments } from '../kube/documents.ts'
import { estimateCost } from './cost/cost.ts'
import { compileRule, runRule } from './rule.ts'
import { programOf } from './testing/run.ts'

const [header, ...lines] = readFileSync(new URL('recorded/rules.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
const { schema, self } = readDocuments(header, { exactIntegers: true }).documents[0].value
const unbounded = JSON.parse(
  JSON.stringify(schema, (key, value) => (/^max[A-Z]/.test(key) ? undefined : value)),
)
const site = { schema, isResource: false }
const cases = lines.map((line) => JSON.parse(line))

/** Refused, but not in all of the server's words. */
const WORDED_DIFFERENTLY = ['self.in == 1', 'self.ints.all(x => x > 0)', 'type(self.dur) == duration']

/** The server shows an estimate only as a factor of its limit. */
function factorOf(cost: bigint) {
  const factor = Number(cost) / 10_000_000
  return factor > 100 ? 'more than 100' : factor.toFixed(factor < 1.5 ? 6 : 1)
}

function observe(rule: string, recorded) {
  const compilation = compileRule(rule, site)
  if (compilation.status !== 'compiled') return { refused: compilation.message }
  const estimate = estimateCost(compilation.program).cost
  const outcome = runRule(compilation.program, site, self)
  const times = recorded.unbounded?.times
  return {
    factor: factorOf(estimate),
    estimate: Number(estimate),
    value: outcome.value,
    error: outcome.message,
    cost: outcome.cost,
    unbounded: times && {
      times,
      factor: factorOf(estimateCost(programOf(rule, unbounded)).cost * BigInt(times)),
    },
  }
}

describe.each([...new Set(cases.map(({ topic }) => topic))])('%s', (topic) => {
  for (const { rule, expect: recorded } of cases.filter((each) => each.topic === topic)) {
    const isKnownToDiffer = WORDED_DIFFERENTLY.includes(rule)
    test(rule, { fails: isKnownToDiffer }, () => expect(observe(rule, recorded)).toMatchObject(recorded))
    if (isKnownToDiffer)
      test(`${rule} is refused`, () =>
        expect(observe(rule, recorded).refused).toMatch(/^compilation failed: /))
  }
})
