// What compiled code asks of the host beyond the operators. Numbers are registers of the running function.

import { spend } from '../meter.ts'
import type { Node } from '../syntax/nodes.ts'
import { isFunction, LuaError, LuaTable, type LuaValue, typeOf } from '../values.ts'
import { popFrom, readFrom, register, setRegister, state } from './bridge.ts'
import { NotIndexable, notCallable } from './operators.ts'
import { running } from './session.ts'

export function index(base: LuaValue, key: LuaValue): LuaValue {
  if (base instanceof LuaTable) {
    base.onRead?.(key, running().line())
    return base.get(key)
  }
  const methods = typeof base === 'string' ? running().environment.strings.get('__index') : undefined
  if (methods instanceof LuaTable) return methods.get(key)
  throw new NotIndexable(base, key)
}

export const registers = (first: number, count: number): LuaValue[] =>
  readFrom(state.ci.l_base + first, state.ci.l_base + first + count)

/** The values from a register up to the last result of the call or `...` just before. */
export const openRegisters = (first: number): LuaValue[] => popFrom(state.ci.l_base + first, state.ci.top)

export function storeItems(table: LuaTable, firstKey: number, items: LuaValue[]): LuaTable {
  for (let offset = 0; offset < items.length; offset++) table.set(firstKey + offset, items[offset])
  return table
}

/** One instruction copies all of `...`, which lies below the function's registers. */
export function spendOnDots(): undefined {
  spend(state.ci.l_base - state.ci.funcOff)
}

/** The `arg` of a function that takes `...`. */
export function argumentTable(values: LuaValue[]): LuaTable {
  const table = storeItems(new LuaTable(), 1, values)
  table.set('n', values.length)
  return table
}

const bounds = [
  ['init', 0],
  ['step', 2],
  ['limit', 1],
] as const

/** Gives back the first. */
export function checkBounds(first: number): LuaValue {
  for (const [role, offset] of bounds) {
    const value = register(first + offset)
    if (typeof value !== 'number')
      throw new LuaError(`for statement ${role} must be a number`, {
        kind: 'loop-bound',
        role,
        type: typeOf(value),
      })
  }
  return register(first)
}

/** Calls the iterator of a generic `for`, sets the loop's other variables, and gives the first. */
export function iterate(base: number, variables: number): LuaValue {
  const iterator = register(base)
  if (!isFunction(iterator)) notCallable(iterator)
  const values = [register(base + 1), register(base + 2)]
  const results =
    typeof iterator === 'function' ? running().invoke(iterator, values) : running().call(iterator, values)
  for (let offset = 1; offset < variables; offset++) setRegister(base + 3 + offset, results[offset])
  return results[0]
}

/** A tail call takes over the frame, so the first `return` there is the entry function's own. */
export function noteReturn(node: Node): undefined {
  if (!state.ci.previous?.previous) running().returnedAt ??= node
}
