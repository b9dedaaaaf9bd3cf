import { readFileSync } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import { expect, test } from 'vitest'
import { interpret } from '../interpret.ts'
import { findOperation, operations } from '../operations.ts'

/** The cases of a `.jsonl` file. Those marked `marginal` are accidents of Karmada's implementation. */
export const readCases = (url) =>
  readFileSync(url, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line))

/** A case with `script` stands for a customization of Widget, and for an observed Widget if it has no object. */
export function requestOf(recorded) {
  const { operation, script, customizations, desired, observed, status, replicas, chain, release } = recorded
  if (customizations !== undefined) {
    return { customizations, operation, desired, observed, status, replicas, chain }
  }
  const target = { apiVersion: 'example.io/v1', kind: 'Widget' }
  const field = operations[findOperation(operation)]?.field
  return {
    customizations: JSON.stringify({
      apiVersion: 'config.karmada.io/v1alpha1',
      kind: 'ResourceInterpreterCustomization',
      metadata: { name: 'case' },
      spec: { target, customizations: { [field]: { luaScript: script } } },
    }),
    operation,
    desired,
    observed:
      observed ??
      (desired === undefined ? JSON.stringify({ ...target, metadata: { name: 'w' } }) : undefined),
    status,
    replicas,
    release,
  }
}

const lineOf = (message) => /<string>:(\d+)/.exec(message ?? '')?.[1]
const withoutAddresses = (message) => message?.replace(/0x[0-9a-f]+/g, '0x0')

/** A built-in rule lists a pod's references in random order, and stamps a Job's new conditions with the time. */
function settled(results, { source = 'customization', results: wanted }) {
  const copy = JSON.parse(JSON.stringify(results))
  if (source === 'customization') return copy
  copy.dependencies?.sort((a, b) => `${a.kind}/${a.name}`.localeCompare(`${b.kind}/${b.name}`))
  if (!JSON.stringify(wanted).includes('{{NOW}}')) return copy
  const stamps = /("last(?:Probe|Transition)Time":)"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ"/g
  return JSON.parse(JSON.stringify(copy).replace(stamps, '$1"{{NOW}}"'))
}

/** A value must be equal. An error must be an error, and a run-time error must name the same line. */
async function judge(recorded) {
  const got = await interpret(requestOf(recorded))
  const { results, error, stage, source } = recorded.expect
  if (got.stage === 'not-checked') return { got, agrees: recorded.mayDecline === true }
  if (got.source !== source) return { got, agrees: false }
  if (results) {
    const [ours, theirs] = [got.results ?? {}, results].map((each) => settled(each, recorded.expect))
    return { got, agrees: isDeepStrictEqual(ours, theirs) }
  }
  // For a syntax or file error, a clearer message than Karmada's is welcome.
  const isJoined = /second document starts/.test(got.error)
  if (stage !== 'run' || isJoined || /<string>(?: line:| at EOF)|compile error/.test(error)) {
    return { got, agrees: Boolean(got.error) }
  }
  const line = /deadline/.test(error) ? undefined : lineOf(error)
  return {
    got,
    agrees: Boolean(got.error) && (line === undefined || lineOf(got.error) === line),
    // Up to 1.9, a refused result is worded otherwise, with a dump of Go's values.
    sameWords:
      recorded.release === '1.9' ? undefined : withoutAddresses(got.error) === withoutAddresses(error),
  }
}

/** Declares a test for each case of a file, and one for the errors' wording. The cases named in `differing` must fail. */
export function testInterpretations(url, differing = []) {
  const cases = readCases(url)
  const verdicts = new Map()
  const verdictOf = (recorded) =>
    verdicts.get(recorded) ?? verdicts.set(recorded, judge(recorded)).get(recorded)

  for (const recorded of cases) {
    const declare = differing.includes(recorded.name) ? test.fails : test
    declare(recorded.name, async () => {
      const { got, agrees } = await verdictOf(recorded)
      expect(agrees, `want ${JSON.stringify(recorded.expect)}\n got ${JSON.stringify(got)}\n`).toBe(true)
    })
  }

  test("errors have Karmada's wording", async () => {
    const reworded = []
    for (const recorded of cases.filter(({ name }) => !differing.includes(name))) {
      const { got, sameWords } = await verdictOf(recorded)
      if (sameWords === false)
        reworded.push(`${recorded.name}\n want ${recorded.expect.error}\n  got ${got.error}`)
    }
    expect(reworded).toEqual([])
  })
}
