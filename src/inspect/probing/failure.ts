import type { Run } from '../../karmada/types.ts'
import type { Node, ReturnStatement } from '../../lua/syntax/nodes.ts'
import type { Sighting } from '../check.ts'
import { spansLine, startOf } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'
import { causeOf, failsOnNil, nilSuspect } from './culprit.ts'
import { reasonOf } from './difference.ts'
import type { Lab, ProbeRun, Runner } from './lab.ts'
import { nilFixes, returnFixes } from './nil-fixes.ts'

/** The cause that a lint and the probes share when the entry function ends without a value. */
export const exitCause = (offset?: number): string => `exit ${offset ?? 'at the end'}`

/** The cause that a lint and the probes share when the expression at these offsets raises an error. */
export const failingCause = (offsets: readonly number[]): string => `fails at ${offsets}`

export function rejectionCause(exit: ReturnStatement | undefined, run: Run): string {
  if (run.error?.rejection === 'hole') return 'hole'
  return exitCause(exit && startOf(exit))
}

/** The problem of a probe that failed because its input lacks something. */
export function* failureOf(lab: Lab, trial: ProbeRun): Generator<Sighting> {
  const { source } = lab
  const { error } = trial.run
  if (!error) return
  const reason = reasonOf(trial.run)
  const getsFurther = (run: Runner, script: string): boolean => {
    const next = run(trial.args)
    if (!next.error || reasonOf(next) !== reason) return true
    const failingLine = lineText(script, next)
    return failingLine !== lineText(source.text, trial.run) && source.text.includes(failingLine)
  }

  if (error.stage === 'rejected') {
    const exit = source.returnOn(error.line)
    yield {
      range: source.rangeFor(exit),
      message: `For ${trial.name}, Karmada refuses what is returned (${reason}).`,
      fails: true,
      cause: rejectionCause(exit, trial.run),
      trial,
      fix: () => lab.firstSafeCure(returnFixes(source, exit), (run) => !run(trial.args).error),
    }
    return
  }
  const suspect = nilSuspect(source, error, trial.args)
  const isNil = suspect && failsOnNil(error)
  yield {
    range: source.rangeFor(suspect?.node ?? statementOn(source, error.line)),
    message: `For ${trial.name}, ${isNil ? `\`${source.textOf(suspect.node)}\` is nil and the script fails` : `the script fails (${reason})`}.`,
    fails: true,
    cause: (suspect && causeOf(source, suspect.node)) ?? failingCause(error.offsets ?? [error.line ?? 0]),
    // If dropping just one field fails in the same place, that field is the cause.
    givesWay: true,
    trial,
    fix: () => suspect && lab.firstSafeCure(nilFixes(source, suspect), getsFurther),
  }
}

const lineText = (script: string, run: Run): string => script.split('\n')[(run.error?.line ?? 0) - 1] ?? ''

export function statementOn(source: Source, line: number | undefined): Node | undefined {
  const node = source.nodes.findLast((candidate) => spansLine(candidate, line))
  return node && source.statementOf(node)
}
