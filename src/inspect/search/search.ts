// The one search. It runs its starts, keeps each input that does something new, and changes the kept ones:
// first one thing at a time, then several things at random. Seeded and counted, it always tries the same inputs.
import { type Budget, isExhaustion } from './budget.ts'

/** Something that a run did, such as reaching a statement. An input with a new mark is kept. */
export type Mark = string | number

/** Gives nothing if the result could not exist. */
export type Step<Input> = (input: Input) => Input | undefined

/** What is searched: the inputs of a script, or the histories of a fleet. */
export interface Space<Input, Outcome> {
  starts: Iterable<Input>
  /** Equal for two inputs that need not both be run. */
  keyOf(input: Input): string
  /** Pays from the budget of the search. */
  run(input: Input): Outcome
  marksOf(outcome: Outcome): Mark[]
  /** With `newMarks`, those steps are enough that bear on what this input was the first to do. */
  changesOf(input: Input, outcome: Outcome, newMarks?: ReadonlySet<Mark>): Step<Input>[]
  /** Whether a step is likely to lead to what has not been reached yet. Chance favours those. */
  isPromising?(step: Step<Input>): boolean
  /** Whether all has been reached that was looked for, so that chance need not be tried. */
  isCovered?(): boolean
}

export interface Tried<Input, Outcome> {
  input: Input
  outcome: Outcome
  isNovel: boolean
}

export interface Searched<Input, Outcome> {
  tried: Tried<Input, Outcome>[]
  /** Whether every start and every single step was run. The random part may always be cut short. */
  isWhole: boolean
}

export interface SearchOptions<Outcome> {
  /** The random part ends after this many tries in a row that showed nothing new. */
  patience?: number
  seed?: number
  /** The marks of an earlier search, which this one adds to. */
  marks?: Set<Mark>
  /** Ends the search early. */
  stopsAt?(outcome: Outcome): boolean
}

const MAX_STEPS_AT_ONCE = 4

class Random {
  #state: number

  constructor(seed: number) {
    this.#state = seed
  }

  below(count: number): number {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0
    return Math.floor((this.#state / 2 ** 32) * count)
  }

  pick<T>(choices: readonly T[]): T | undefined {
    return choices[this.below(choices.length)]
  }
}

interface Kept<Input, Outcome> {
  input: Input
  outcome: Outcome
  newMarks: Set<Mark>
  steps?: Step<Input>[]
}

export function search<Input, Outcome>(
  space: Space<Input, Outcome>,
  budget: Budget,
  { patience = 50, seed = 1, marks = new Set(), stopsAt }: SearchOptions<Outcome> = {},
): Searched<Input, Outcome> {
  const tried: Tried<Input, Outcome>[] = []
  const kept: Kept<Input, Outcome>[] = []
  const keys = new Set<string>()
  const random = new Random(seed)
  let isWhole = false
  let idle = 0

  function* mixtures(): Generator<Input | undefined> {
    for (idle = 0; idle < patience && !space.isCovered?.(); idle++) {
      const from = random.pick(kept)
      if (!from) return
      from.steps ??= space.changesOf(from.input, from.outcome)
      const promising = from.steps.filter((step) => space.isPromising?.(step))
      let { input } = from
      for (let left = 1 + random.below(MAX_STEPS_AT_ONCE); left > 0; left--) {
        const step = (random.below(3) > 0 && random.pick(promising)) || random.pick(from.steps)
        input = step?.(input) ?? input
      }
      yield input
    }
  }

  function* inputs(): Generator<Input | undefined> {
    yield* space.starts
    // The list grows as it is walked.
    for (const { input, outcome, newMarks } of kept)
      for (const step of space.changesOf(input, outcome, newMarks)) yield step(input)
    isWhole = true
    yield* mixtures()
  }

  budget.attempt(() => {
    for (const input of inputs()) {
      if (input === undefined || keys.size === keys.add(space.keyOf(input)).size) continue
      const outcome = space.run(input)
      const newMarks = new Set(space.marksOf(outcome).filter((mark) => !marks.has(mark)))
      tried.push({ input, outcome, isNovel: newMarks.size > 0 })
      if (stopsAt?.(outcome)) return
      if (newMarks.size === 0) continue
      for (const mark of newMarks) marks.add(mark)
      kept.push({ input, outcome, newMarks })
      idle = 0
    }
  })
  return { tried, isWhole }
}

/** The smallest input on which something still holds, or the smallest so far when a budget runs out. */
export function shrink<Input>(
  input: Input,
  smaller: (input: Input) => Iterable<Input>,
  holds: (input: Input) => boolean,
): Input {
  let smallest = input
  try {
    for (let earlier: Input | undefined; earlier !== smallest; ) {
      earlier = smallest
      for (const candidate of smaller(earlier)) {
        if (!holds(candidate)) continue
        smallest = candidate
        break
      }
    }
  } catch (error) {
    if (!isExhaustion(error)) throw error
  }
  return smallest
}
