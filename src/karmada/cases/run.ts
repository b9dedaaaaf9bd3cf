import { readDocuments } from '../../kube/documents.ts'
import { isObject, type JsonObject } from '../../kube/json.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import type { Trace } from '../../lua/trace.ts'
import { describeDiagnostic, isError } from '../../text/diagnostic.ts'
import { findingIds } from '../../text/finding-ids.ts'
import { nearest } from '../../text/nearest.ts'
import type { Examination } from '../context.ts'
import { objectOf } from '../inputs/arguments.ts'
import { readSamples } from '../inputs/samples.ts'
import { type Draft, NO_REQUIREMENTS, type TestCase } from '../model.ts'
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
  | {
      status: 'error'
      message: string
      /** In the script. */
      line?: number
      hint?: string
      failure?: RunError
      /** The id of the finding that the case forbids and the script has. */
      finding?: string
      /** The case has not failed, but nothing is known about it. */
      notRun?: true
    }

/** The part of a case that decides its verdict. */
export type RunnableCase = Pick<TestCase, 'operation' | 'samples' | 'expected' | 'withoutFinding'>

function explain(operation: Operation, expected: JsonObject, results: JsonObject): string | undefined {
  const stray = Object.keys(expected).find((key) => !Object.hasOwn(results, key))
  if (stray !== undefined) {
    return `${operation} has no result named ${stray}, only ${operations[operation].results.join(' and ')}.`
  }
  if (results.requires !== null || !('requires' in expected) || expected.requires === NO_REQUIREMENTS)
    return undefined
  return 'The script returned no requirements. To expect that, accept the result: `requires: null` never matches.'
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
  if (error?.stage === 'declined') {
    const { message, line, hint } = error
    return { verdict: { status: 'error', message, line, hint, notRun: true }, run }
  }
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

export const notRun = (reason: string): Verdict => ({
  status: 'error',
  message: `Not run, because ${reason}.`,
  notRun: true,
})

/** An endless loop would otherwise cost a second per case. After this many, an operation's other cases are not run. */
export const MAX_TIMEOUTS = 10

export const afterTimeout: Verdict = notRun('an earlier case ran out of time')

/** What a review found, and whether it had the target's CRD. */
export type Sought = Examination & { hasSchema?: boolean }

const scriptFindingIds: readonly string[] = [...findingIds.findings, ...findingIds.fleet]
const needingSchema = ['not-in-schema', 'pruned-field', 'refused-result']

/** Many findings have no one right answer to expect, so a case kept from one asks that it be gone. */
export function judgeFindings(
  { operation, withoutFinding: id }: Pick<TestCase, 'operation' | 'withoutFinding'>,
  { findings, notChecked, hasSchema }: Sought,
): Verdict | undefined {
  if (!id) return undefined
  const found = findings.find((finding) => finding.id === id && finding.operation === operation)
  if (found) return { status: 'error', message: found.message, line: found.range?.start.line, finding: id }
  if (!scriptFindingIds.includes(id)) {
    const meant = nearest(id, scriptFindingIds)
    return {
      status: 'error',
      message: `There is no finding \`${id}\`.${meant ? ` Did you mean \`${meant}\`?` : ''}`,
    }
  }
  if (!hasSchema && needingSchema.includes(id)) return notRun(`only the target's CRD can show ${id}`)
  const isUnknown = notChecked.some((gap) =>
    gap.id === 'fleet-not-run'
      ? findingIds.fleet.some((each) => each === id)
      : ['probes-skipped', 'not-probed'].includes(gap.id) && (gap.operation ?? operation) === operation,
  )
  return isUnknown ? notRun(`the checks that look for ${id} did not finish`) : undefined
}

export interface CaseReport {
  /** In the order of the cases. */
  verdicts: Verdict[]
  coverage: Partial<Record<Operation, Coverage>>
}

/** With one last case that takes Karmada's full second, half of the Worker's watchdog. */
const BUDGET_MS = 1500

/**
 * As in Karmada's test suite, the cases share one VM and run operation by operation, in file-name order. The
 * playground must answer while the user types, so only `everyCase` is free of the clock.
 */
export function runCases(
  cases: readonly RunnableCase[],
  draft: Draft,
  examination: Sought = { findings: [], notChecked: [] },
  release?: string,
  everyCase = false,
): CaseReport {
  const options = { vm: createKarmadaVm(release), release, coverage: true }
  const report: CaseReport = { verdicts: [], coverage: {} }
  const deadline = everyCase ? Infinity : performance.now() + BUDGET_MS
  const late = notRun('the cases before it took too long. `rulepad test` runs them all')
  for (const operation of operationNames.toSorted()) {
    const traces: Trace[] = []
    let skipped: Verdict | undefined
    let timeoutsLeft = everyCase ? MAX_TIMEOUTS : 1
    cases.forEach((testCase, index) => {
      if (testCase.operation !== operation) return
      if (performance.now() > deadline) skipped ??= late
      const { verdict, run } = skipped ? { verdict: skipped } : runCase(testCase, draft, options)
      report.verdicts[index] =
        (verdict.status === 'passed' && judgeFindings(testCase, examination)) || verdict
      if (run?.trace) traces.push(run.trace)
      if (run?.error?.timedOut && --timeoutsLeft === 0) skipped = afterTimeout
    })
    report.coverage[operation] = coverageOf(traces)
  }
  return report
}
