// The inputs of one operation as a space to search. Findings, comparisons and the proof of fixes all walk it.
import { inputsOf, type Operation } from '../../karmada/operations.ts'
import type { Args, Read, Run } from '../../karmada/types.ts'
import { lastLineOf, lineOf } from '../../lua/syntax/tree.ts'
import { stepsOf } from '../../resource/steps.ts'
import type { Source } from '../source/source.ts'
import { callChanges } from './call-changes.ts'
import { linesWithBranch, MarkTree, marksOf } from './coverage.ts'
import { changesAt, fieldsRead, type ReadField, type Suggest } from './field-changes.ts'
import { type Input, type Trial, withChange } from './input.ts'
import { placesBelow, rootOf, valueIn } from './places.ts'
import type { Mark, Space, Step } from './search.ts'
import type { Subject } from './subject.ts'

export interface InputSpaceOptions<Outcome> {
  subject: Subject
  operation: Operation
  starts: Iterable<Input>
  /** The scripts that are run. A built-in rule has none. */
  sources: (Source | undefined)[]
  run(input: Input): Outcome
  /** One for each of `sources`, with coverage and reads. */
  runsOf(outcome: Outcome): (Run | undefined)[]
  /** For each of `sources`, the lines that matter most, beside those that have not run. */
  aims?: ReadonlySet<number>[]
  /** Makes the search thorough: it tries these values too, and goes on after every line has run. */
  suggest?: Suggest
  /** An earlier search has changed all that a well object has. */
  isContinued?: boolean
}

const MAX_PASSED_ON = 60

const keyOf = ({ path }: Pick<Read, 'path'>): string | number => stepsOf(path.slice(-1))[0] ?? ''

/** The first of each list, then the second of each, so that a search that is cut short has tried every field. */
function inTurns<T>(lists: T[][]): T[] {
  const longest = lists.reduce((most, { length }) => Math.max(most, length), 0)
  return Array.from({ length: longest }, (_, turn) =>
    lists.flatMap((list) => list.slice(turn, turn + 1)),
  ).flat()
}

/** The keys of the fields on some lines, and in the conditions around them. */
function keysLeadingTo(source: Source, lines: number[]): (string | number)[] {
  const conditions = source
    .all('IfStatement')
    .filter((node) => lines.some((line) => lineOf(node) <= line && line <= lastLineOf(node)))
    .flatMap(({ clauses }) => clauses.flatMap((clause) => ('condition' in clause ? clause.condition : [])))
  const conditionLines = conditions.flatMap((node) => [lineOf(node), lastLineOf(node)])
  return [...lines, ...conditionLines].flatMap((line) => source.keysOn(line))
}

/** A table that is read and never looked into is passed on whole, so all that is in it may matter. */
function insidePassedOn(args: Args, reads: Read[]): Read[] {
  const lookedInto = new Set(reads.map(({ input, path }) => `${input} ${path.slice(0, -1)}`))
  return reads
    .filter(({ input, path }) => !lookedInto.has(`${input} ${path}`))
    .flatMap(({ input, path, line }) =>
      [...placesBelow({ input, path, value: valueIn(args, input, path) ?? null })].map((place) => ({
        input,
        path: place.path,
        line,
      })),
    )
    .slice(0, MAX_PASSED_ON)
}

export function inputSpace<Outcome>(options: InputSpaceOptions<Outcome>): Space<Input, Outcome> {
  const { subject, operation, starts, sources, run, runsOf, aims = [], suggest } = options
  const unreached = sources.map((): Set<number> | undefined => undefined)
  const keysOfStep = new WeakMap<Step<Input>, (string | number)[]>()
  const shared = sources.map((source) => (source ? linesWithBranch(source) : []))
  const allMarks = new MarkTree('')
  let promising: Set<string | number> | undefined

  function noteLines(runs: (Run | undefined)[]): void {
    for (const [side, each] of runs.entries()) {
      if (!each?.trace) continue
      unreached[side] ??= new Set(each.trace.runnable)
      for (const line of each.trace.ran) if (unreached[side].delete(line)) promising = undefined
    }
  }

  function readsOf({ args }: Input, each: Run | undefined): Read[] {
    if (each?.reads) return suggest ? [...each.reads, ...insidePassedOn(args, each.reads)] : each.reads
    // What is no script records no reads, so it may have read anything.
    return inputsOf(operation)
      .flatMap((input) => [...placesBelow(rootOf(args, input))])
      .map(({ input, path }) => ({ input, path, line: 0 }))
  }

  /** Whether a field is read in a new place, or used on a line that runs for the first time. */
  function newsTest(runs: (Run | undefined)[], newMarks: ReadonlySet<Mark>): (field: ReadField) => boolean {
    const newKeys = new Set(
      runs.flatMap((each, side) => {
        // After a failure, what was read last is the way forward.
        if (each?.error) return (each.reads ?? []).slice(-2).map(keyOf)
        const { ran = [], reached = [] } = each?.trace ?? {}
        const hasNewSite = reached.some((site) => newMarks.has(allMarks.with(side).ofSite(site)))
        const lines = ran.filter(
          (line) =>
            newMarks.has(allMarks.with(side).ofLine(line)) || (hasNewSite && shared[side]?.includes(line)),
        )
        return lines.flatMap((line) => sources[side]?.keysOn(line) ?? [])
      }),
    )
    const isNew = (read: Read): boolean =>
      runs.some((_, side) => newMarks.has(allMarks.with(side).ofRead(read)))
    return ({ reads }) => reads.some((read) => newKeys.has(keyOf(read)) || isNew(read))
  }

  let hasAnswered = options.isContinued === true
  return {
    starts,
    keyOf: ({ args }) => JSON.stringify(args),
    run(input) {
      const outcome = run(input)
      noteLines(runsOf(outcome))
      return outcome
    },
    marksOf: (outcome) =>
      runsOf(outcome).reduce<Mark[]>(
        (marks, each, side) => (each ? marks.concat(marksOf(each, allMarks.with(side))) : marks),
        [],
      ),
    changesOf(input, outcome, newMarks) {
      const runs = runsOf(outcome)
      const fields = fieldsRead(
        subject,
        input,
        runs.flatMap((each) => readsOf(input, each)),
      )
      // Up to the first input on which the script answers, nothing has been tried on the lines after its failure.
      const takesAll = !newMarks || !hasAnswered
      hasAnswered ||= runs.every((each) => !each?.error)
      const chosen = takesAll ? fields : fields.filter(newsTest(runs, newMarks))
      const ofFields = chosen.map((field) =>
        changesAt(subject, operation, input, field, suggest).map((change) => {
          const step: Step<Input> = (each) => withChange(each, change)
          keysOfStep.set(step, field.reads.map(keyOf))
          return step
        }),
      )
      const ofCall = takesAll || (suggest && !input.parent) ? callChanges(subject, operation, input) : []
      return [
        ...ofCall.map(
          (change): Step<Input> =>
            (each) =>
              withChange(each, change),
        ),
        ...inTurns(ofFields),
      ]
    },
    isCovered: () =>
      !suggest &&
      operation !== 'InterpretHealth' &&
      shared.flat().length === 0 &&
      unreached.every((lines) => lines?.size === 0),
    isPromising(step) {
      promising ??= new Set(
        sources.flatMap((source, side) =>
          source ? keysLeadingTo(source, [...(unreached[side] ?? []), ...(aims[side] ?? [])]) : [],
        ),
      )
      return (keysOfStep.get(step) ?? []).some((key) => promising?.has(key))
    },
  }
}

/** Every input that is one change away from a trial's. */
export function* neighbours(
  subject: Subject,
  operation: Operation,
  trial: Trial,
  suggest?: Suggest,
): Generator<Input> {
  const fields = fieldsRead(subject, trial, trial.run.reads ?? [])
  const ofFields = inTurns(fields.map((field) => changesAt(subject, operation, trial, field, suggest)))
  for (const change of [...callChanges(subject, operation, trial), ...ofFields]) {
    const input = withChange(trial, change)
    if (input) yield input
  }
}
