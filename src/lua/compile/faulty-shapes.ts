// Code that gopher-lua compiles wrongly, in ways whose outcome depends on what its registers held before.
// Rulepad recognises each shape while it compiles, and declines a run that reaches one.
import { Declined } from '../meter.ts'
import type { Node } from '../syntax/nodes.ts'

export const faultyShapes = {
  'merged-nil': {
    fault: 'merges this nil with the one just before it, which wipes a local or leaves an old value here',
    advice:
      'Put another statement between the two, or do without one: `not x` for `x == nil`, or no `or nil`.',
  },
  'unset-control': {
    fault: 'starts this loop from whatever value was last in use, not from nil',
    advice: 'Use `pairs`, or give all three values, as in `next, t, nil`.',
  },
  'call-before-iterator': {
    fault: 'loses the result of this call when it begins the header of a `for ... in` loop',
    advice: 'Put the result in a local first.',
  },
  'leading-jump': {
    fault: 'jumps to a wrong place when a loop begins with `break` or a constant condition',
    advice: 'Remove it, or put another statement first.',
  },
  'open-closure': {
    fault:
      'leaves a function reading some other variable, after this `break` leaves the block of a local that it uses',
    advice: 'Declare that local at the top of the loop body, or before the loop.',
  },
  'overwritten-locals': {
    fault:
      'computes this in the place of the variable that is assigned, which spoils it and the locals after it',
    advice: 'Put the value in a new local first.',
  },
  'fiftieth-item': {
    fault: 'overwrites earlier items with a named field or a call that follows exactly 50, 100 or so on',
    advice: 'Set it in a statement of its own.',
  },
} satisfies Record<string, { fault: string; advice: string }>

export interface FaultyShape {
  kind: keyof typeof faultyShapes
  node: Node
}

export function declineShape(kind: FaultyShape['kind']): never {
  const { fault, advice } = faultyShapes[kind]
  throw new Declined(`Karmada's Lua ${fault}.`, advice)
}
