import { readDocuments } from '../../kube/documents.ts'
import { isObject, type JsonObject } from '../../kube/json.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import type { Trace } from '../../lua/trace.ts'
import { describeDiagnostic, isError } from '../../text/diagnostic.ts'
import { objectOf } from '../inputs/arguments.ts'
import { readSamples } from '../inputs/samples.ts'
import type { Draft, TestCase } from '../model.ts'
import { type Operation, operationNames, operations } from '../operations.ts'
import { createKarmadaVm, runScript } from '../run.ts'
import { targetMismatch } from '../target.ts'
import type { Run, RunError, RunOptions } from '../types.ts'
import { compareResults } from './compare.ts'
import { type Coverage, coverageOf } from './coverage.ts'
import { expectationOf } from './record.ts'

export type Verdict =
  /** A case that expects nothing yet is offered its result as `accepted`. */
  | { status: 'passed'; accepted?: string }
  /** Both sides as YAML, for a diff. With `accepted` as its expected text, the case passes. */
  | { status: 'differs'; expected: string; actual: string; accepted: string; note?: string }
  /** `line` is in the script. */
  | { status: 'error'; message: string; line?: number; hint?: string; failure?: RunError }

/** The part of a case that decides its verdict. */
export type RunnableCase = Pick<TestCase, 'operation' | 'samples' | 'expected'>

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

function runCase(testCase: RunnableCase, draft: Draft, options: RunOptions): { verdict: Verdict; run?: Run } {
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

  const { args, problems } = readSamples(operation, testCase.samples, { checkMetadata: false })
  if (!args) return refuse(problems.filter(isError).map(describeDiagnostic).join('\n'))
  const mismatch = targetMismatch(draft.target, objectOf(operation, args) ?? {})
  if (mismatch) return refuse(mismatch.message)

  const run = runScript(operation, script, args, options)
  const { results = {}, error } = run
  if (error)
    return {
      verdict: {
        status: 'error',
        message: error.message,
        line: error.line,
        hint: error.hint,
        failure: error,
      },
      run,
    }
  if (Object.keys(expected).length === 0)
    return { verdict: { status: 'passed', accepted: expectationOf(results) }, run }
  return { verdict: judgeResults(operation, expected, results), run }
}

/** An endless loop would otherwise cost a second per case on each keystroke. */
const skipped: ReturnType<typeof runCase> = {
  verdict: { status: 'error', message: 'Not run, because an earlier case ran out of time.' },
}

export interface CaseReport {
  /** In the order of the cases. */
  verdicts: Verdict[]
  coverage: Partial<Record<Operation, Coverage>>
}

/** As in Karmada's test suite, the cases share one VM and run operation by operation, in file-name order. */
export function runCases(cases: readonly RunnableCase[], draft: Draft): CaseReport {
  const options = { vm: createKarmadaVm(), trace: true }
  const report: CaseReport = { verdicts: [], coverage: {} }
  for (const operation of operationNames.toSorted()) {
    const traces: Trace[] = []
    let timedOut = false
    cases.forEach((testCase, index) => {
      if (testCase.operation !== operation) return
      const { verdict, run } = timedOut ? skipped : runCase(testCase, draft, options)
      report.verdicts[index] = verdict
      if (run?.trace) traces.push(run.trace)
      timedOut ||= run?.error?.timedOut === true
    })
    report.coverage[operation] = coverageOf(traces)
  }
  return report
}
