import type { Operation } from '../../karmada/operations.ts'
import { runScript } from '../../karmada/run.ts'
import type { Args, Run, RunOptions } from '../../karmada/types.ts'

// In units of one VM instruction, for one script. Counting work, not time, gives the same findings on any machine.
/** Running the user's own inputs once each. */
export const GIVEN_WORK = 1_500_000
/** Looking for inputs that reach the other lines. */
export const SEARCH_WORK = 600_000
export const PROBE_WORK = 2_000_000
/** Proving the fixes of what was found. */
export const FIX_WORK = 500_000

const PER_RUN = 2000
const PER_INPUT_VALUE = 25
const PER_RECORDED_READ = 10
export const PER_CHECKED_NODE = 10
export const PER_COMPILED_CHARACTER = 30

/** Only for what the count cannot see, such as a pattern matched against a huge string. */
const BACKSTOP_MS = 4000

/** The clock of every probe. */
export const NOW = Date.UTC(2026, 0, 5, 9)

class Exhausted extends Error {}

/** What some runs may spend together. */
export class Budget {
  /** Whether some work was left undone. */
  exceeded = false
  #left: number
  #millisecondsLeft = BACKSTOP_MS
  readonly #release: string | undefined

  constructor(work: number, release?: string) {
    this.#left = work
    this.#release = release
  }

  /** Pays in advance, or abandons the current attempt. */
  reserve(work: number): void {
    if (work >= this.#left || this.#millisecondsLeft <= 0) this.#abandon()
    this.#left -= work
  }

  /** Unless told otherwise: in a fresh VM, with sorted keys and a frozen clock. */
  run(operation: Operation, script: string, args: Args, options?: RunOptions): Run {
    this.reserve(costOf(args))
    const limits = { maxSteps: this.#left, deadline: this.#millisecondsLeft }
    const run = runScript(operation, script, args, {
      now: NOW,
      release: this.#release,
      ...limits,
      ...options,
    })
    this.#left -= run.steps + PER_RECORDED_READ * (run.reads?.length ?? 0)
    this.#millisecondsLeft -= run.milliseconds
    return run.error?.timedOut ? this.#abandon() : run
  }

  /** Ends the probing, so that what it found still gets its fixes. */
  topUp(work: number): void {
    this.#left = Math.max(this.#left, work)
  }

  #abandon(): never {
    this.exceeded = true
    throw new Exhausted()
  }

  /** Gives `undefined` if the budget runs out on the way. */
  attempt<T>(work: () => T): T | undefined {
    try {
      return work()
    } catch (error) {
      if (error instanceof Exhausted) return undefined
      throw error
    }
  }
}

/** What a run costs besides its instructions. */
export const costOf = (args: Args): number => PER_RUN + PER_INPUT_VALUE * countValues(args)

const counts = new WeakMap<object, number>()

/** A long string counts as several values, since it is copied and encoded. */
function countValues(value: unknown): number {
  if (typeof value === 'string') return 1 + Math.floor(value.length / 200)
  if (typeof value !== 'object' || value === null) return 1
  const count =
    counts.get(value) ?? Object.values(value).reduce<number>((sum, child) => sum + countValues(child), 1)
  counts.set(value, count)
  return count
}
