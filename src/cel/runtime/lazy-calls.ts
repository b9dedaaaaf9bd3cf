// Calls that may skip an argument, or overlook its error.
import type { Checked } from '../checker/check.ts'
import type { Dialect } from '../dialects.ts'
import { ACCUMULATOR } from '../syntax/macros.ts'
import type { Of } from '../syntax/tree.ts'
import { firstError, ListValue, Optional } from './collections.ts'
import type { Run } from './loops.ts'
import { charge } from './meter.ts'
import { CelError, NO_OVERLOAD } from './values.ts'

type LazyCall = (args: [Run, Run, Run], dialect: Dialect) => Run

/** `a && b` is false if either side is, whatever the other does; `||` likewise for true. */
const logical =
  (decisive: boolean): LazyCall =>
  ([left, right]) =>
  (frame) => {
    const a = left(frame)
    if (a === decisive) return a
    const b = right(frame)
    if (b === decisive) return b
    const other = a === !decisive ? b : a
    return other === !decisive || other instanceof CelError ? other : NO_OVERLOAD
  }

const conditional: LazyCall =
  ([condition, ifTrue, ifFalse]) =>
  (frame) => {
    const test = condition(frame)
    if (typeof test === 'boolean') return test ? ifTrue(frame) : ifFalse(frame)
    return test instanceof CelError ? test : NO_OVERLOAD
  }

const fallback =
  (unwraps: boolean): LazyCall =>
  ([target, otherwise], { fallbacksTakeAnything }) =>
  (frame) => {
    const optional = target(frame)
    if (!(optional instanceof Optional)) {
      return fallbacksTakeAnything || optional instanceof CelError ? optional : NO_OVERLOAD
    }
    if (optional.value === undefined) return otherwise(frame)
    return unwraps ? optional.value : optional
  }

const notStrictlyFalse: LazyCall =
  ([operand]) =>
  (frame) => {
    charge(1)
    return operand(frame) !== false
  }

/** Nothing else can see a loop's list, so it grows in place. */
const append: LazyCall =
  ([accumulator, addition]) =>
  (frame) => {
    const [sofar, more] = [accumulator(frame), addition(frame)]
    charge(1)
    if (sofar instanceof ListValue && more instanceof ListValue) sofar.items.push(...more.items)
    return firstError([sofar, more]) ?? sofar
  }

const LAZY_CALLS = new Map([
  ['_&&_', logical(false)],
  ['_||_', logical(true)],
  ['_?_:_', conditional],
  ['or', fallback(false)],
  ['orValue', fallback(true)],
  ['@not_strictly_false', notStrictlyFalse],
])

export function planLazyCall(
  { name, args: [first] }: Of<Checked, 'call'>,
  args: Run[],
  dialect: Dialect,
): Run | undefined {
  const isAppend =
    name === '_+_' && first?.kind === 'name' && first.name === ACCUMULATOR && first.type.name === 'list'
  return (isAppend ? append : LAZY_CALLS.get(name))?.(args as [Run, Run, Run], dialect)
}
