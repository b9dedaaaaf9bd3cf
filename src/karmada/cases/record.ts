import type { JsonObject } from '../../kube/json.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import { NO_REQUIREMENTS, type Samples, type TestCase } from '../model.ts'
import type { Operation } from '../operations.ts'
import { caseSamples } from './case-samples.ts'

export function expectationOf(results: JsonObject): string {
  const expected = results.requires === null ? { ...results, requires: NO_REQUIREMENTS } : results
  return Object.keys(expected).length > 0 ? toYaml(expected) : ''
}

/** Without results, the case asks only that the script runs without an error. */
export const recordCase = (
  name: string,
  operation: Operation,
  samples: Samples,
  results: JsonObject = {},
): TestCase => ({
  name,
  operation,
  samples: caseSamples(operation, samples),
  expected: expectationOf(results),
})

export function unusedName(wanted: string, cases: readonly TestCase[]): string {
  const taken = new Set(cases.map(({ name }) => name))
  let name = wanted
  for (let count = 2; taken.has(name); count++) name = `${wanted} ${count}`
  return name
}
