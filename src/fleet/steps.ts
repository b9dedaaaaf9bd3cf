import type { Scripts } from '../karmada/model.ts'
import type { Operation } from '../karmada/operations.ts'
import { createKarmadaVm, runScript } from '../karmada/run.ts'
import type { Args, Run, RunOptions } from '../karmada/types.ts'

/** One call that the control plane makes, or would make. */
export type Step =
  | { outcome: 'ran' | 'failed'; args: Args; run: Run }
  | { outcome: 'unset'; args: Args; run?: undefined }
  | { outcome: 'skipped'; reason: string; args?: undefined; run?: undefined }

export const skipped = (reason: string): Step => ({ outcome: 'skipped', reason })

/** All calls of one fleet together. With one last call of a second, this stays well inside the watchdog. */
const BUDGET_MS = 2500

const outOfTime: Run = {
  error: { stage: 'raised', message: 'Not run: the scripts are too slow for a fleet of this size.' },
  output: [],
  outputCut: false,
  steps: 0,
  milliseconds: 0,
  dropped: [],
}

/** Calls a customization's scripts in one VM, as Karmada's pool does, and at one instant. */
export class Caller {
  readonly scripts: Scripts
  readonly now: number
  /** Whether some calls were answered without being run. */
  stoppedEarly = false
  readonly #vm = createKarmadaVm()
  readonly #timeouts = new Map<Operation, Run>()
  #spent = 0

  constructor(scripts: Scripts, now: number) {
    this.scripts = scripts
    this.now = now
  }

  call(operation: Operation, args: Args, options?: RunOptions): Step {
    const script = this.scripts[operation]
    if (!script) return { outcome: 'unset', args }
    const run = this.#run(operation, script, args, options)
    return { outcome: run.error ? 'failed' : 'ran', args, run }
  }

  #run(operation: Operation, script: string, args: Args, options?: RunOptions): Run {
    // A script that hit the deadline once is taken to hit it for every cluster.
    const assumed = this.#timeouts.get(operation) ?? (this.#spent > BUDGET_MS ? outOfTime : undefined)
    if (assumed) {
      this.stoppedEarly = true
      return assumed
    }
    const run = runScript(operation, script, args, { vm: this.#vm, now: this.now, ...options })
    this.#spent += run.milliseconds
    if (run.error?.timedOut) this.#timeouts.set(operation, run)
    return run
  }
}
