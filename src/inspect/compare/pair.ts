import type { Answer, Chain } from '../../karmada/chain/chain.ts'
import type { Operation } from '../../karmada/operations.ts'
import type { RunOptions } from '../../karmada/types.ts'
import { type Budget, costOf, NOW } from '../search/budget.ts'
import type { Input } from '../search/input.ts'

export const sides = ['before', 'after'] as const
export type Side = (typeof sides)[number]
export type Both<T> = Record<Side, T>

export const onBoth = <T>(make: (side: Side) => T): Both<T> => ({
  before: make('before'),
  after: make('after'),
})

/** One input with what each version answers. */
export interface PairedCall extends Both<Answer> {
  input: Input
}

/** Runs one operation of two versions, each call in a fresh VM and with one frozen clock. */
export function callBoth(
  chains: Both<Chain>,
  operation: Operation,
  input: Input,
  budget: Budget,
  options?: RunOptions,
): PairedCall {
  budget.spend(2 * costOf(input.args))
  const answers = onBoth((side) => chains[side].call(operation, input.args, { now: NOW, ...options }))
  budget.charge([...answers.before.runs, ...answers.after.runs])
  return { input, ...answers }
}

/** A built-in rule fails only on what no API server would store, and of a declined run nothing is known. */
export const saysNothing = (call: PairedCall): boolean =>
  sides.some(
    (side) => call[side].error && (call[side].source === 'built-in' || call[side].error.stage === 'declined'),
  )
