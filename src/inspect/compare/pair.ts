import { compareResults } from '../../karmada/cases/compare.ts'
import type { Answer, Chain } from '../../karmada/chain/chain.ts'
import { inputsOf, type Operation } from '../../karmada/operations.ts'
import { has, refusedSince } from '../../karmada/releases.ts'
import type { Args, Read, RunOptions } from '../../karmada/types.ts'
import { costOf, NOW } from '../probing/budget.ts'
import { firstDifference } from '../probing/difference.ts'
import { placesBelow, rootOf } from '../probing/inputs.ts'

export const sides = ['before', 'after'] as const
export type Side = (typeof sides)[number]
export type Both<T> = Record<Side, T>

export const onBoth = <T>(make: (side: Side) => T): Both<T> => ({
  before: make('before'),
  after: make('after'),
})

/** One input with what each version answers. */
export interface PairedCall extends Both<Answer> {
  args: Args
}

/** Two failures are the same to Karmada, whatever their words. So are `1Gi` and `1024Mi`, or dependencies reordered. */
export function isSameAnswer(operation: Operation, { results: a }: Answer, { results: b }: Answer): boolean {
  if (!a || !b) return a === b
  const agree = compareResults.bind(null, operation)
  return !firstDifference(a, b) || (agree(a, b).agrees && agree(b, a).agrees)
}

/** What is no script records no reads, so it may have read anything. */
export const readsOf = (call: PairedCall, operation: Operation): Read[] =>
  sides.flatMap((side): Read[] =>
    call[side].runs.length > 0
      ? call[side].runs.flatMap(({ reads = [] }) => reads)
      : inputsOf(operation)
          .flatMap((input) => [...placesBelow(rootOf(call.args, input))])
          .map(({ input, path }) => ({ input, path, line: 0 })),
  )

/** Runs one operation of two versions, each call in a fresh VM and with one frozen clock. */
export class Pair {
  readonly operation: Operation
  /** Counted and not timed, so that any machine gives the same answer. */
  work = 0
  readonly #chains: Both<Chain>
  readonly #release: string | undefined

  constructor(operation: Operation, chains: Both<Chain>, release?: string) {
    this.#release = release
    this.operation = operation
    this.#chains = chains
  }

  call(args: Args, options?: RunOptions): PairedCall {
    const answers = onBoth((side) => this.#chains[side].call(this.operation, args, { now: NOW, ...options }))
    for (const { steps } of [...answers.before.runs, ...answers.after.runs]) this.work += steps
    this.work += 2 * costOf(args)
    return { args, ...answers }
  }

  differs = ({ before, after }: PairedCall): boolean => !isSameAnswer(this.operation, before, after)

  /** A built-in rule fails only on what no API server would store, and an old release runs functions that we lack. */
  saysNothing({ source, error }: Answer): boolean {
    if (error?.cause?.kind === 'refused') return !has(this.#release, refusedSince(error.cause.callee))
    return source === 'built-in' && error !== undefined
  }

  /** A script that draws random numbers differs even from itself. */
  repeats(call: PairedCall): boolean {
    if (sides.some((side) => call[side].error?.timedOut)) return true
    const again = this.call(call.args)
    return sides.every((side) => isSameAnswer(this.operation, call[side], again[side]))
  }
}
