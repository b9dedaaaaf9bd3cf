import type { Operation } from '../../karmada/operations.ts'
import type { JsonObject } from '../../kube/json.ts'
import { wellMember } from '../../resource/members.ts'
import { groupBy, oncePer } from '../../text/collections.ts'
import type { Source } from '../source/source.ts'
import { Budget } from './budget.ts'
import { failureMark, missedLines } from './coverage.ts'
import { changesIn, type Input, startOf, type Trial, withOneChangeLess } from './input.ts'
import { inputSpace } from './input-space.ts'
import { valueIn } from './places.ts'
import { type Mark, search, shrink } from './search.ts'
import { generatedStarts, givenStarts, inputFor } from './starts.ts'
import type { Subject } from './subject.ts'

/** Running each of the user's inputs once: some thousands of cases. */
export const GIVEN_STEPS = 40_000_000
/** Changing the generated inputs, and then the user's. Each has its own, so that a sample takes no input away. */
const GENERATED_STEPS = 2_000_000
const SAMPLE_STEPS = 600_000
const SIMPLIFYING_STEPS = 400_000
const PATIENCE = 30

export interface Exploration {
  /** Every run: the user's inputs, then the generated ones and their changes. */
  trials: Trial[]
  /** All of the user's, those that were the first to do something, and the simplest of each failure. */
  distinct: Trial[]
  /** The lines that no input reached. */
  missed: number[]
  /** How many of the user's inputs could not be run within the budget. */
  unrun: number
  /** Whether each field that was read has been changed. */
  isWhole: boolean
}

function runner({ operation, text }: Source, budget: Budget): (input: Input) => Trial {
  return (input) => ({
    ...input,
    run: budget.run(operation, text, input.args, { coverage: true, recordReads: true }),
  })
}

/** For each way to fail, an input with only the changes that the failure needs. */
function simplestFailures(subject: Subject, source: Source, trials: Trial[]): Trial[] {
  const run = runner(source, new Budget(SIMPLIFYING_STEPS, subject.release))
  // A change of one field names the cause better than one of the whole status.
  const vagueness = (trial: Trial): number =>
    changesIn(trial).reduce((sum, { path }) => sum + (path ? 2 : 3), 0)
  const failed = trials.filter((trial) => trial.run.error).sort((a, b) => vagueness(a) - vagueness(b))
  return groupBy(failed, (trial) => failureMark(trial.run)).map(([first]) =>
    shrink(
      first,
      function* (trial) {
        for (const input of withOneChangeLess(trial)) yield run(input)
      },
      (trial) => failureMark(trial.run) === failureMark(first.run),
    ),
  )
}

/** A test case may leave out what every real object has. Changing it must not turn that into a failure. */
function failsOnWhatIsNeverAbsent(subject: Subject, trial: Trial): boolean {
  const last = trial.run.error && startOf(trial).origin === 'call' ? trial.run.reads?.at(-1) : undefined
  if (!last || last.input === 'status' || typeof last.path.at(-1) === 'number') return false
  return (
    valueIn(trial.args, last.input, last.path) === undefined &&
    subject.fieldAt(last.input, last.path)?.presence === 'always'
  )
}

function exploreSource(subject: Subject, source: Source): Exploration {
  const { operation } = source
  const marks = new Set<Mark>()
  let hasAnswered = false
  function searchFrom(starts: (Input | Trial)[], steps: number): ReturnType<typeof search<Input, Trial>> {
    const budget = new Budget(steps, subject.release)
    const run = runner(source, budget)
    const space = inputSpace({
      ...{ subject, operation, starts, sources: [source], isContinued: hasAnswered },
      run: (input) => ('run' in input ? (input as Trial) : run(input)),
      runsOf: (trial) => [trial.run],
    })
    const searched = search(space, budget, { marks, patience: PATIENCE })
    hasAnswered ||= searched.tried.some(({ outcome }) => !outcome.run.error)
    return searched
  }

  const inputs = [...givenStarts(subject, operation)]
  const budget = new Budget(GIVEN_STEPS, subject.release)
  const given: Trial[] = []
  budget.attempt(() => {
    for (const input of inputs) given.push(runner(source, budget)(input))
  })

  const generated = generatedStarts(subject, operation)
  const searches = [
    searchFrom(generated.slice(0, 1), GENERATED_STEPS),
    searchFrom([...given, ...generated.slice(1)], SAMPLE_STEPS),
  ]
  const found = searches
    .flatMap(({ tried }) => tried)
    .filter(({ outcome }) => outcome.origin === 'generated' && !failsOnWhatIsNeverAbsent(subject, outcome))
  const failures = simplestFailures(
    subject,
    source,
    found.map(({ outcome }) => outcome),
  )
  const novel = found
    .filter(({ isNovel, outcome }) => isNovel && !outcome.run.error)
    .map(({ outcome }) => outcome)
  const trials = [...new Set([...given, ...found.map(({ outcome }) => outcome), ...failures])]
  return {
    trials,
    distinct: [...given, ...novel, ...failures],
    missed: missedLines(
      subject,
      source,
      trials.map(({ run }) => run),
    ),
    unrun: inputs.length - given.length,
    isWhole: searches.every(({ isWhole }) => isWhole),
  }
}

const explorations = oncePer((_: Subject) => new Map<Operation, Exploration>())

/** Runs an operation's script on the user's inputs and on many that can exist. It is done once for a subject. */
export function explore(subject: Subject, operation: Operation): Exploration {
  const source = subject.sources[operation]
  if (!source) return { trials: [], distinct: [], missed: [], unrun: 0, isWhole: true }
  const exploration = explorations(subject).get(operation) ?? exploreSource(subject, source)
  explorations(subject).set(operation, exploration)
  return exploration
}

/** A member with all that the scripts read, and healthy by the target's own InterpretHealth if any such object is. */
export const healthyMember: (subject: Subject) => JsonObject = oncePer((subject) => {
  const member = wellMember(subject.kind)
  const source = subject.sources.InterpretHealth
  if (!source) return member
  const budget = new Budget(SAMPLE_STEPS, subject.release)
  const isHealthy = ({ run }: Trial): boolean => run.results?.healthy === true
  const space = inputSpace({
    ...{ subject, operation: source.operation, sources: [source] },
    starts: [inputFor(subject, source.operation, member)],
    run: runner(source, budget),
    runsOf: (trial) => [trial.run],
  })
  const last = search(space, budget, { stopsAt: isHealthy }).tried.at(-1)?.outcome
  return (last && isHealthy(last) && last.args.observed) || member
})
