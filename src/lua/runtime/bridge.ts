// Moves values between the host and fengari. Strings and tables stay on the host and travel as light
// userdata. The state holds nothing of a script's, which lets all VMs share it and their compiled scripts.
import fengari, { type Native, type Slot } from 'fengari-web'
import { checkValueCount, type LibraryFunction, type LuaValue, ScriptFunction } from '../values.ts'
import type { Action, Closure, Prototype } from './bytecode.ts'

export const { lua } = fengari
export const state = lua.lua_newstate()

export const tags = { nil: 0, boolean: 1, host: 2, table: 5, float: 3, closure: 6, native: 22 } as const

export const NewSlot = (state.stack[0] as Slot).constructor as new (type: number, value: unknown) => Slot

/** fengari's form of a function knows the host's. */
type Paired = { host?: LuaValue }

const natives = new WeakMap<LibraryFunction, Native>()
let invoke: (target: LibraryFunction, values: LuaValue[]) => LuaValue[]

/** Sets how a script's call of a library function is carried out. */
export function onLibraryCall(handler: typeof invoke): void {
  invoke = handler
}

function nativeOf(target: LibraryFunction): Native {
  let native = natives.get(target)
  if (!native) {
    native = Object.assign(() => pushAll(invoke(target, readFrom(state.ci.funcOff + 1))), { host: target })
    natives.set(target, native)
  }
  return native
}

export function write(slot: Slot, value: LuaValue): Slot {
  slot.value = value
  if (typeof value === 'string') slot.type = tags.host
  else if (typeof value === 'number') slot.type = tags.float
  else if (value === undefined) slot.type = tags.nil
  else if (typeof value === 'boolean') slot.type = tags.boolean
  else if (typeof value === 'function') {
    slot.type = tags.native
    slot.value = nativeOf(value)
  } else if (value instanceof ScriptFunction) {
    slot.type = tags.closure
    slot.value = value.closure
  } else slot.type = tags.host
  return slot
}

export function read({ type, value }: Slot): LuaValue {
  if (type === tags.nil) return undefined
  if (type !== tags.closure && type !== tags.native) return value as LuaValue
  const paired = value as Paired
  paired.host ??= new ScriptFunction(paired)
  return paired.host
}

export const slotOf = (value: LuaValue): Slot => write(new NewSlot(tags.nil, null), value)

/** Of the script function that is running. */
export const register = (index: number): LuaValue => read(state.stack[state.ci.l_base + index] as Slot)

export function setRegister(index: number, value: LuaValue): void {
  write(state.stack[state.ci.l_base + index] as Slot, value)
}

export function pushAll(values: readonly LuaValue[]): number {
  checkValueCount(values.length)
  lua.lua_checkstack(state, values.length + 1)
  for (const value of values) state.stack[state.top++] = slotOf(value)
  return values.length
}

/** From a place on the stack up to its top. */
export function readFrom(first: number, end = state.top): LuaValue[] {
  const values: LuaValue[] = []
  for (let index = first; index < end; index++) values.push(read(state.stack[index] as Slot))
  return values
}

/** Takes the values from `first` on off the stack, which then ends at `top`. */
export function popFrom(first: number, top = first): LuaValue[] {
  const values = readFrom(first)
  lua.lua_settop(state, top - state.ci.funcOff - 1)
  return values
}

const outcome = { value: slotOf(undefined) }

/**
 * Looks like a table to fengari, and runs the Action that it is given as a key. A call of a JavaScript
 * function would do too, but costs fengari a frame and several deleted stack slots: ten times as much.
 */
const actor = new NewSlot(tags.table, {
  metatable: null,
  strong: {
    get(action: Action): typeof outcome {
      try {
        write(outcome.value, action())
        return outcome
      } catch (error) {
        // fengari needs room on the stack to hand the error on.
        lua.lua_checkstack(state, 4)
        throw error
      }
    },
  },
})

export const functionOf = (main: Prototype): ScriptFunction =>
  new ScriptFunction({ p: main, upvals: [actor] } satisfies Closure)

export const closureOf = (target: ScriptFunction): Closure => target.closure as Closure

/** Lets go of all that a run has left. */
export function clearState(): void {
  lua.lua_settop(state, 0)
  write(outcome.value, undefined)
}
