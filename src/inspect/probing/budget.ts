/** In units of one VM instruction. Counting work, not time, gives the same findings on any machine. */
const WORK = 2_000_000
const WORK_FOR_FIXES = 500_000
/** Only for what the count cannot see, such as a pattern matched against a huge string. */
const BACKSTOP_MS = 4000

class Exhausted extends Error {}

/** What the probes of one inspection may spend. Proving their fixes has a smaller allowance of its own. */
export class Budget {
  /** Whether some work was left undone. */
  exceeded = false
  #left = WORK
  readonly #until = performance.now() + BACKSTOP_MS

  get left(): number {
    return this.#left
  }

  get millisecondsLeft(): number {
    return this.#until - performance.now()
  }

  /** Pays in advance, or abandons the current attempt. */
  reserve(work: number): void {
    if (work >= this.#left || this.millisecondsLeft <= 0) this.abandon()
    this.#left -= work
  }

  /** Pays for work that is already done. */
  charge(work: number): void {
    this.#left -= work
  }

  /** Ends the probing, so that what it found still gets its fixes. */
  turnToFixes(): void {
    this.#left = Math.max(this.#left, WORK_FOR_FIXES)
  }

  abandon(): never {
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
