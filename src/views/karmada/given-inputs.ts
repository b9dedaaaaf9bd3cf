import { explainFailure } from '../../inspect/explain-failure.ts'
import { caseSamples } from '../../karmada/cases/case-samples.ts'
import type { CaseReport } from '../../karmada/cases/run.ts'
import type { GivenCall } from '../../karmada/context.ts'
import { objectOf } from '../../karmada/inputs/arguments.ts'
import { readSamples } from '../../karmada/inputs/samples.ts'
import type { Samples, Target } from '../../karmada/model.ts'
import { type Operation, operationNames } from '../../karmada/operations.ts'
import { runScript } from '../../karmada/run.ts'
import { targetMismatch } from '../../karmada/target.ts'
import type { RunError } from '../../karmada/types.ts'
import { isError } from '../../text/diagnostic.ts'
import { counted } from '../../text/words.ts'
import { type KarmadaWorkspace, samplesFor } from '../../workspace/workspace.ts'
import type { Finding, Review } from '../review.ts'

/** No call if an input is missing, unreadable or of another kind. */
export function callOf(target: Target, operation: Operation, all: Samples): GivenCall | undefined {
  const { args } = readSamples(operation, all, { checkMetadata: false })
  if (!args || targetMismatch(target, objectOf(operation, args) ?? {})) return undefined
  return { operation, args, samples: caseSamples(operation, all) }
}

/** The panes' inputs for each operation, then those of the test cases. */
export const givenCalls = (workspace: KarmadaWorkspace): GivenCall[] =>
  [
    ...operationNames.map((operation) => ({
      operation,
      samples: samplesFor(workspace, operation),
      expected: undefined,
    })),
    ...workspace.cases,
  ].flatMap(({ operation, samples, expected }) => {
    const call = callOf(workspace.draft.target, operation, samples)
    return call ? { ...call, expected } : []
  })

/** A failure is listed once: as the finding that names its cause and has a fix, where there is one. */
export function failureFinding(
  script: string,
  operation: Operation,
  error: RunError,
  known: Finding[],
): Finding[] {
  const explains = ({ id, range }: Finding): boolean =>
    error.stage === 'raised' ? range?.start.line === error.line : id === 'bad-return'
  const isExplained =
    error.stage === 'syntax' ||
    error.stage === 'declined' ||
    known.some((other) => other.operation === operation && isError(other) && explains(other))
  return isExplained ? [] : [{ ...explainFailure(script, error), place: 'script', operation }]
}

/** What is wrong with the panes' inputs, and the scripts that fail on them. One that runs out of time ends the runs. */
export function runPanes(workspace: KarmadaWorkspace): {
  findings: Finding[]
  failures: Map<Operation, RunError>
  endless?: Operation
} {
  const { draft, release } = workspace
  const findings: Finding[] = []
  const failures = new Map<Operation, RunError>()
  for (const operation of operationNames) {
    const { args, problems } = readSamples(operation, samplesFor(workspace, operation))
    for (const { input, ...problem } of problems) {
      if (problem.id !== 'missing-input') findings.push({ ...problem, place: input, operation })
    }
    const script = draft.scripts[operation]
    if (!args || !script) continue
    const mismatch = targetMismatch(draft.target, objectOf(operation, args) ?? {})
    if (mismatch) findings.push({ ...mismatch, severity: 'warning', place: 'customization' })
    const { error } = runScript(operation, script, args, { release })
    if (error) failures.set(operation, error)
    if (error?.timedOut) return { findings, failures, endless: operation }
  }
  return { findings, failures }
}

export function caseFindings(
  { draft, cases }: KarmadaWorkspace,
  report: CaseReport,
  known: Finding[],
): Finding[] {
  return cases.flatMap(({ name, operation, samples }, index): Finding[] => {
    const verdict = report.verdicts[index]
    if (!verdict || verdict.status === 'passed' || 'finding' in verdict || 'notRun' in verdict) return []
    const shownBy = { provokedBy: samples, provocation: `the test case "${name}"` }
    if (verdict.status === 'error' && verdict.failure) {
      const failures = failureFinding(draft.scripts[operation] ?? '', operation, verdict.failure, known)
      return failures.map((finding) => ({
        ...finding,
        ...shownBy,
        message: `In the test case "${name}": ${finding.message}`,
      }))
    }
    const reason = verdict.status === 'error' ? verdict.message : 'The result is not the expected one.'
    const message = `The test case "${name}" fails. ${reason}`
    return [{ id: 'case-failed', severity: 'warning', message, place: 'script', operation, ...shownBy }]
  })
}

export const casesNotRun = ({ cases }: KarmadaWorkspace, { verdicts }: CaseReport): Review['notChecked'] =>
  operationNames.flatMap((operation) => {
    const { length } = verdicts.filter(
      (verdict, i) => 'notRun' in verdict && cases[i]?.operation === operation,
    )
    return length === 0
      ? []
      : { id: 'cases-not-run', operation, message: `${counted(length, 'test case')} got no verdict in time.` }
  })
