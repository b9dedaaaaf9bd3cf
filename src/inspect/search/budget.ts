import type { Operation } from '../../karmada/operations.ts'
import { runScript } from '../../karmada/run.ts'
import type { Args, Run, RunOptions } from '../../karmada/types.ts'

// A step is about one instruction of the VM. Counting steps, not seconds, gives the same answer on any machine.
const STEPS_PER_RUN = 2000
const STEPS_PER_INPUT_VALUE = 25
const STEPS_PER_RECORDED_READ = 10
/** A run that takes longer is given up, so that one endless loop does not eat a large budget. */
const MAX_STEPS_OF_RUN = 2_000_000

/** The clock of every run. */
export const NOW = Date.UTC(2026, 0, 5, 9)

class Exhausted extends Error {}

/** The steps that some runs may take together. */
export class Budget {
  /** Whether some work was left undone. */
  exceeded = false
  #left: number
  readonly #release: string | undefined

  constructor(steps: number, release?: string) {
    this.#left = steps
    this.#release = release
  }

  /** Pays in advance, or abandons the current attempt. */
  spend(steps: number): void {
    if (steps >= this.#left) this.#abandon()
    this.#left -= steps
  }

  /** Pays for runs that were made elsewhere. */
  charge(runs: readonly Run[]): void {
    for (const { steps, reads = [] } of runs) this.#left -= steps + STEPS_PER_RECORDED_READ * reads.length
  }

  /** Unless told otherwise: in a fresh VM, with sorted keys and a frozen clock. */
  run(operation: Operation, script: string, args: Args, options?: RunOptions): Run {
    this.spend(costOf(args))
    const run = runScript(operation, script, args, {
      now: NOW,
      release: this.#release,
      maxSteps: Math.min(this.#left, MAX_STEPS_OF_RUN),
      ...options,
    })
    this.charge([run])
    return run.error?.timedOut ? this.#abandon() : run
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

  #abandon(): never {
    this.exceeded = true
    throw new Exhausted()
  }
}

export const isExhaustion = (error: unknown): boolean => error instanceof Exhausted

/** What a run costs besides its instructions. */
export const costOf = (args: Args): number => STEPS_PER_RUN + STEPS_PER_INPUT_VALUE * countValues(args)

/** A long string counts as several values, since it is copied and encoded. */
function countValues(value: unknown): number {
  if (typeof value === 'string') return 1 + Math.floor(value.length / 200)
  if (typeof value !== 'object' || value === null) return 1
  let count = 1
  for (const child of Object.values(value)) count += countValues(child)
  return count
}
