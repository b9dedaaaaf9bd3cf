// The one gate for fixes to Lua. A law or a lint only proposes edits, and none is offered before it has passed here.
import { compareResults } from '../../karmada/cases/compare.ts'
import type { Operation } from '../../karmada/operations.ts'
import { isDeclined } from '../../karmada/run.ts'
import type { Args, Run, RunOptions } from '../../karmada/types.ts'
import { readDocuments } from '../../kube/documents.ts'
import { isObject } from '../../kube/json.ts'
import type { Fix } from '../../text/diagnostic.ts'
import { applyEdits } from '../../text/edits.ts'
import { Budget } from '../search/budget.ts'
import { isSameAnswer } from '../search/difference.ts'
import { explore, GIVEN_STEPS } from '../search/explore.ts'
import { changesIn, type Input, type Trial, withChange } from '../search/input.ts'
import { inputSpace } from '../search/input-space.ts'
import { search } from '../search/search.ts'
import type { Subject } from '../search/subject.ts'
import { varietyFor } from '../search/variety.ts'
import { type Source, sourceOf } from '../source/source.ts'

/** Looking for an input on which a fix does harm, after all the known ones have been run. */
const SEARCH_STEPS = 400_000
const PATIENCE = 20
const MAX_CANDIDATES = 8

/** Runs the fixed script. */
export type Runner = (args: Args, options?: RunOptions) => Run

/** What a fix is meant to change. Without one, it may only turn failures into answers. */
export interface Fault {
  /** The input that provokes it. The fixed script must answer for it. */
  input?: Pick<Input, 'args'> & Partial<Input>
  /** What else must hold of the fixed script. */
  isCured?(run: Runner, script: string): boolean
  /** Whether a run of the unfixed script shows the same fault, so that its answer may change. */
  shows?(trial: Trial): boolean
}

interface Runs {
  trial: Trial
  fixed: Run
}

function harms({ trial, fixed }: Runs, operation: Operation, fault: Fault): boolean {
  const { error, results } = trial.run
  const isMeant = (): boolean => trial.args === fault.input?.args || fault.shows?.(trial) === true
  // Where the script calls `error` itself, failing is its answer.
  if (error) return error.stage === 'raised' && !error.cause && !fixed.error && !isMeant()
  return fixed.error !== undefined || (!isSameAnswer(operation, results, fixed.results) && !isMeant())
}

/** A test case that passes says what the user wants, even where a law disagrees. */
function keepsCases(
  { context }: Subject,
  { operation, text }: Source,
  budget: Budget,
  fixed: Runner,
): boolean {
  return context.calls.every(({ operation: own, args, expected }) => {
    const wanted = own === operation && expected ? readDocuments(expected).documents[0]?.value : undefined
    if (!isObject(wanted)) return true
    const passes = ({ results }: Run): boolean =>
      !!results && compareResults(operation, wanted, results).agrees
    return passes(fixed(args)) || !passes(budget.run(operation, text, args))
  })
}

const linesOf = ({ edits }: Fix): number[] =>
  edits.flatMap(({ range: { start, end } }) =>
    Array.from({ length: end.line - start.line + 1 }, (_, i) => start.line + i),
  )

/** The search's runs that an edit of these lines could change: one of each course, and all that pass through them. */
function trialsAtRisk(subject: Subject, operation: Operation, lines: number[]): Trial[] {
  const { trials, distinct } = explore(subject, operation)
  const passesThrough = ({ run: { trace } }: Trial): boolean =>
    lines.some((line) => trace?.ran.includes(line) || !trace?.runnable.includes(line))
  return [...new Set([...distinct, ...trials.filter(passesThrough)])]
}

/** Searches near the fault, and with the fault put into every other course of the script. */
function findsHarm(subject: Subject, source: Source, fixed: Source, lines: number[], fault: Fault): boolean {
  const { operation } = source
  const budget = new Budget(SEARCH_STEPS, subject.release)
  const provoking: Input[] = fault.input ? [{ name: '', origin: 'generated', ...fault.input }] : []
  const courses = explore(subject, operation).distinct.filter(({ run }) => !run.error)
  const crossed = provoking
    .flatMap(changesIn)
    .flatMap((change) => courses.flatMap((each) => withChange(each, change) ?? []))
  const isHarm = (runs: Runs): boolean => harms(runs, operation, fault)
  const space = inputSpace({
    subject,
    operation,
    starts: [...courses.filter(({ origin }) => origin === 'generated').slice(0, 1), ...provoking, ...crossed],
    sources: [source, fixed],
    run(input): Runs {
      const run = ({ text }: Source): Run =>
        budget.run(operation, text, input.args, { coverage: true, recordReads: true })
      return { trial: { ...input, run: run(source) }, fixed: run(fixed) }
    },
    runsOf: (runs) => [runs.trial.run, runs.fixed],
    aims: [new Set(lines)],
    suggest: varietyFor([source, fixed]),
  })
  return search(space, budget, { patience: PATIENCE, stopsAt: isHarm }).tried.some(({ outcome }) =>
    isHarm(outcome),
  )
}

function isSound(subject: Subject, operation: Operation, fix: Fix, fault: Fault): boolean {
  const source = subject.sources[operation]
  const fixed = source && sourceOf(applyEdits(source.text, fix.edits), operation)
  if (!source || !fixed || fixed.text === source.text || explore(subject, operation).unrun > 0) return false
  // The script must also outlast an upgrade.
  if (
    [subject.release, undefined].some(
      (release) => isDeclined(fixed.text, release) && !isDeclined(source.text, release),
    )
  )
    return false
  const budget = new Budget(GIVEN_STEPS, subject.release)
  const run: Runner = (args, options) => budget.run(operation, fixed.text, args, options)
  const lines = linesOf(fix)
  const holds = budget.attempt(
    () =>
      !(fault.input && run(fault.input.args).error) &&
      (fault.isCured?.(run, fixed.text) ?? true) &&
      !trialsAtRisk(subject, operation, lines).some((trial) =>
        harms({ trial, fixed: run(trial.args) }, operation, fault),
      ) &&
      keepsCases(subject, source, budget, run),
  )
  return holds === true && !findsHarm(subject, source, fixed, lines, fault)
}

/**
 * The first candidate that cures a fault without a new error, and leaves every other answer as it was: on the
 * user's cases and samples and on the inputs of the search, in the chosen release.
 */
export function proveFix(
  subject: Subject,
  operation: Operation,
  candidates: Iterable<Fix>,
  fault: Fault = {},
): Fix | undefined {
  let count = 0
  for (const fix of candidates) {
    if (isSound(subject, operation, fix, fault)) return fix
    if (++count === MAX_CANDIDATES) break
  }
  return undefined
}
