import { recordCase, unusedName } from '../../karmada/cases/record.ts'
import { type CaseReport, type RunnableCase, runCases, type Verdict } from '../../karmada/cases/run.ts'
import { readSamples } from '../../karmada/inputs/samples.ts'
import type { Draft, Samples, TestCase } from '../../karmada/model.ts'
import type { Operation } from '../../karmada/operations.ts'
import { runScript } from '../../karmada/run.ts'
import { getIn } from '../../kube/json.ts'
import { isError } from '../../text/diagnostic.ts'
import { type DiffLine, lineDiff } from '../../text/line-diff.ts'

export type ShownVerdict = Verdict & { diff?: DiffLine[] }

export interface CasesReview extends CaseReport {
  verdicts: ShownVerdict[]
}

export function reviewCases({ cases, draft }: { cases: RunnableCase[]; draft: Draft }): CasesReview {
  const { verdicts, coverage } = runCases(cases, draft)
  const withDiff = (verdict: Verdict): ShownVerdict =>
    verdict.status === 'differs' ? { ...verdict, diff: lineDiff(verdict.expected, verdict.actual) } : verdict
  return { verdicts: verdicts.map(withDiff), coverage }
}

/** Runs the script again, so that the case never holds the result of an earlier keystroke. */
export function caseFromRun(input: {
  operation: Operation
  script: string
  samples: Samples
  /** The operation's other cases, whose names are taken. */
  siblings: TestCase[]
}): { testCase: TestCase } | { error: string } {
  const { operation, script, samples, siblings } = input
  const { args, problems } = readSamples(operation, samples)
  if (!args) return { error: problems.find(isError)?.message ?? '' }
  const objectName = getIn(args.desired ?? args.observed, ['metadata', 'name'])
  const name = unusedName(typeof objectName === 'string' && objectName ? objectName : 'case', siblings)
  return { testCase: recordCase(name, operation, samples, runScript(operation, script, args).results) }
}
