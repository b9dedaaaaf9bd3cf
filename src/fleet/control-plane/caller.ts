import type { Chain } from '../../karmada/chain/chain.ts'
import type { Operation } from '../../karmada/operations.ts'
import { createKarmadaVm } from '../../karmada/run.ts'
import type { Args, RunOptions } from '../../karmada/types.ts'
import type { FleetCall } from './state.ts'

/** Thrown when the scripts have used the time that one fleet may take. */
export class OutOfTime extends Error {
  readonly operation: Operation

  constructor(operation: Operation, milliseconds: number) {
    super(`The scripts took more than ${milliseconds / 1000} s in all, the last being ${operation}.`)
    this.operation = operation
  }
}

export interface CallerOptions extends Pick<RunOptions, 'maxSteps' | 'now'> {
  /** For all calls together, in milliseconds. */
  budget: number
}

/** Calls the chain in one Lua state, as an idle control plane does, and at one instant. */
export class Caller {
  step = 0
  /** What Karmada would have answered with a bundled script that Rulepad lacks. */
  readonly notChecked = new Map<Operation, string>()
  readonly now: number
  #chain: Chain
  readonly #options: CallerOptions
  readonly #vm = createKarmadaVm()
  readonly #timeouts = new Map<string, FleetCall>()
  #spent = 0

  constructor(chain: Chain, options: CallerOptions) {
    this.#chain = chain
    this.#options = options
    this.now = options.now ?? Date.now()
  }

  get chain(): Chain {
    return this.#chain
  }

  set chain(chain: Chain) {
    this.#chain = chain
    this.#timeouts.clear()
  }

  get hasTimedOut(): boolean {
    return this.#timeouts.size > 0
  }

  call(operation: Operation, args: Args, options?: RunOptions): FleetCall {
    const { budget, maxSteps } = this.#options
    // A call that hit the deadline would hit it again on each retry, at a second a time.
    const known = this.hasTimedOut && this.#timeouts.get(inputKey(operation, args))
    if (known) return { ...known, args, step: this.step }
    const started = performance.now()
    const answer = this.#chain.call(operation, args, { vm: this.#vm, now: this.now, maxSteps, ...options })
    this.#spent += performance.now() - started
    if (this.#spent > budget) throw new OutOfTime(operation, budget)

    const call = { ...answer, operation, args, step: this.step }
    if (call.error?.timedOut) this.#timeouts.set(inputKey(operation, args), call)
    if (call.error?.kind !== 'not-imported') return call
    this.notChecked.set(operation, call.error.message)
    return { ...call, error: undefined }
  }
}

/** Leaves out the metadata, which differs from cluster to cluster. */
const inputKey = (operation: Operation, args: Args): string =>
  JSON.stringify([operation, args], (key, value) => (key === 'metadata' ? undefined : value))

/** Answers once for each pair of arguments, by identity, so that clusters that hold the same objects share the work. */
export function shared<A, B, R>(compute: (a: A, b: B) => R): (a: A, b: B) => R {
  const known = new Map<A, Map<B, R>>()
  return (a, b) => {
    const row = known.get(a) ?? new Map<B, R>()
    known.set(a, row)
    if (!row.has(b)) row.set(b, compute(a, b))
    return row.get(b) as R
  }
}
