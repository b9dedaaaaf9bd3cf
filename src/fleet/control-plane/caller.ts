import type { Chain } from '../../karmada/chain/chain.ts'
import type { Operation } from '../../karmada/operations.ts'
import { createKarmadaVm } from '../../karmada/run.ts'
import type { Args, KarmadaVm, RunOptions } from '../../karmada/types.ts'
import { isUnanswered } from '../../policy/revise.ts'
import type { FleetCall } from './state.ts'

/** What a call costs apart from its script. */
const STEPS_PER_CALL = 500

/** Thrown when the scripts have done all the work that one fleet may take. */
export class OutOfSteps extends Error {
  constructor(operation: Operation, steps: number) {
    super(
      `The scripts took more than ${steps.toLocaleString('en')} steps in all, the last being ${operation}.`,
    )
  }
}

export interface CallerOptions extends Pick<RunOptions, 'maxSteps' | 'now' | 'release'> {
  /** For all calls together. */
  totalSteps: number
}

/** Calls the chain in one Lua state, as an idle control plane does, and at one instant. */
export class Caller {
  step = 0
  /** Why Rulepad has no answer for an operation, such as a bundled script that it lacks. */
  readonly notChecked = new Map<Operation, string>()
  readonly now: number
  #chain: Chain
  readonly #options: CallerOptions
  readonly #vm: KarmadaVm
  readonly #timeouts = new Map<string, FleetCall>()
  spent = 0

  constructor(chain: Chain, options: CallerOptions) {
    this.#chain = chain
    this.#options = options
    this.#vm = createKarmadaVm(options.release)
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
    const { totalSteps, maxSteps } = this.#options
    // A call that hit the deadline would hit it again on each retry, at a second a time.
    const known = this.hasTimedOut && this.#timeouts.get(inputKey(operation, args))
    if (known) return { ...known, args, step: this.step }
    const answer = this.#chain.call(operation, args, { vm: this.#vm, now: this.now, maxSteps, ...options })
    this.spent += answer.runs.reduce((sum, { steps }) => sum + steps, STEPS_PER_CALL)
    if (this.spent > totalSteps) throw new OutOfSteps(operation, totalSteps)

    const call = { ...answer, operation, args, step: this.step }
    if (call.error?.timedOut) this.#timeouts.set(inputKey(operation, args), call)
    if (!call.error || !isUnanswered(call.error)) return call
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
