import { isError } from '../../kube/diagnostic.ts'
import { readDocuments } from '../../kube/documents.ts'
import { isObject, type JsonObject } from '../../kube/json.ts'
import { describeDiagnostic } from '../../kube/text.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import type { Trace } from '../../lua/trace.ts'
import { objectOf } from '../arguments.ts'
import type { Draft, TestCase } from '../model.ts'
import { type Operation, operationNames, operations } from '../operations.ts'
import { createKarmadaVm, runScript } from '../run.ts'
import { readSamples } from '../samples.ts'
import { targetMismatch } from '../target.ts'
import type { RunOptions } from '../types.ts'
import { compareResults } from './compare.ts'
import { type Coverage, coverageOf } from './coverage.ts'
import { expectationOf } from './record.ts'

export type Verdict =
  | { status: 'passed' }
  /** Both sides as YAML, for a diff. With `accepted` as its expected text, the case passes. */
  | { status: 'differs'; expected: string; actual: string; accepted: string; note?: string }
  /** `line` is in the script. */
  | { status: 'error'; message: string; line?: number }

function explain(operation: Operation, expected: JsonObject, results: JsonObject): string | undefined {
  const stray = Object.keys(expected).find((key) => !Object.hasOwn(results, key))
  if (stray !== undefined) {
    return `${operation} has no result named ${stray}, only ${operations[operation].results.join(' and ')}.`
  }
  if (results.requires !== null || !('requires' in expected)) return undefined
  return 'The script returned no requirements. To expect that, leave `requires` out: not even null matches.'
}

/** Judges the results of a run by the rules of Karmada's own test suite. */
export function judgeResults(operation: Operation, expected: JsonObject, results: JsonObject): Verdict {
  const comparison = compareResults(operation, expected, results)
  if (comparison.agrees) return { status: 'passed' }
  const actual = Object.keys(comparison.actual).length > 0 ? comparison.actual : results
  return {
    status: 'differs',
    expected: toYaml(comparison.expected, { sortKeys: true }),
    actual: toYaml(actual, { sortKeys: true }),
    accepted: expectationOf(actual) || expectationOf(results),
    note: explain(operation, expected, results),
  }
}

function runCase(testCase: TestCase, draft: Draft, options: RunOptions): { verdict: Verdict; trace?: Trace } {
  const refuse = (message: string): { verdict: Verdict } => ({ verdict: { status: 'error', message } })
  const { operation } = testCase
  const script = draft.scripts[operation]
  if (!script) return refuse(`${operation} has no script.`)

  const { documents, diagnostics } = readDocuments(testCase.expected)
  const unreadable = diagnostics.find(isError)
  if (unreadable) return refuse(`The expected result cannot be read: ${describeDiagnostic(unreadable)}`)
  const expected = documents[0]?.value ?? {}
  if (!isObject(expected) || documents.length > 1) {
    return refuse(
      `The expected result must be one map, such as \`${operations[operation].results[0]}: ...\`.`,
    )
  }

  const { args, problems } = readSamples(operation, testCase.samples)
  if (!args) return refuse(problems.filter(isError).map(describeDiagnostic).join('\n'))
  const mismatch = targetMismatch(draft.target, objectOf(operation, args) ?? {})
  if (mismatch) return refuse(mismatch.message)

  const { results = {}, error, trace } = runScript(operation, script, args, options)
  if (error) return { verdict: { status: 'error', message: error.message, line: error.line }, trace }
  return { verdict: judgeResults(operation, expected, results), trace }
}

export interface CaseReport {
  /** In the order of the cases. */
  verdicts: Verdict[]
  coverage: Partial<Record<Operation, Coverage>>
}

/** As in Karmada's test suite, the cases share one VM and run operation by operation, in file-name order. */
export function runCases(cases: readonly TestCase[], draft: Draft): CaseReport {
  const options = { vm: createKarmadaVm(), trace: true }
  const report: CaseReport = { verdicts: [], coverage: {} }
  for (const operation of operationNames.toSorted()) {
    const traces: Trace[] = []
    cases.forEach((testCase, index) => {
      if (testCase.operation !== operation) return
      const { verdict, trace } = runCase(testCase, draft, options)
      report.verdicts[index] = verdict
      if (trace) traces.push(trace)
    })
    report.coverage[operation] = coverageOf(traces)
  }
  return report
}
