import type { JsonObject } from '../../kube/json.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import { NO_REQUIREMENTS, noSamples, type Samples, type TestCase } from '../model.ts'
import { inputsOf, type Operation } from '../operations.ts'

/** Only the inputs that the operation takes. A lone object moves to the input that the operation names. */
export function caseSamples(operation: Operation, samples: Samples): Samples {
  const inputs = inputsOf(operation)
  const object = (own: 'desired' | 'observed', other: 'desired' | 'observed'): string => {
    if (!inputs.includes(own)) return ''
    return samples[own].trim() || inputs.includes(other) ? samples[own] : samples[other]
  }
  return {
    desired: object('desired', 'observed'),
    observed: object('observed', 'desired'),
    status: (inputs.includes('status') ? samples : noSamples).status,
    replicas: (inputs.includes('replicas') ? samples : noSamples).replicas,
  }
}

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
