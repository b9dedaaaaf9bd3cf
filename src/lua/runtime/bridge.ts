// Moves values between the host and fengari. Strings and tables stay on the host and travel as light
// userdata, so every operation on them reaches operators.ts. The state holds nothing of a script's,
// which lets all VMs share it and its compiled chunks.
import fengari, { type Native } from 'fengari-web'
import { fromByteArray } from '../bytes.ts'
import {
  checkValueCount,
  type HostFunction,
  type LuaFunction,
  type LuaValue,
  ScriptFunction,
} from '../values.ts'

export const { lua, lauxlib } = fengari
export const state = lauxlib.luaL_newstate()

const fieldNames = new WeakMap<Uint8Array, string>()
const functions = new WeakMap<object, LuaFunction>()
const natives = new WeakMap<HostFunction, Native>()
let invoke: (target: HostFunction, values: LuaValue[]) => LuaValue[]

/** Sets how a script's call of a library function is carried out. */
export function onHostCall(handler: typeof invoke): void {
  invoke = handler
}

function nativeOf(target: HostFunction): Native {
  let native = natives.get(target)
  if (!native) {
    native = () => pushAll(invoke(target, readFrom(1)))
    natives.set(target, native)
    functions.set(native, target)
  }
  return native
}

export function push(value: LuaValue): void {
  if (value === undefined) lua.lua_pushnil(state)
  else if (typeof value === 'number') lua.lua_pushnumber(state, value)
  else if (typeof value === 'boolean') lua.lua_pushboolean(state, value)
  else if (typeof value === 'function') lua.lua_pushjsfunction(state, nativeOf(value))
  else if (value instanceof ScriptFunction) value.push()
  else lua.lua_pushlightuserdata(state, value)
}

export function pushAll(values: readonly LuaValue[]): number {
  checkValueCount(values.length)
  lua.lua_checkstack(state, values.length + 1)
  for (const value of values) push(value)
  return values.length
}

/** A way to push the value at `index` again later. */
export function keep(index: number): () => void {
  const proxy = lua.lua_toproxy(state, index)
  return () => proxy(state)
}

function remembered<Key extends object, Value>(map: WeakMap<Key, Value>, key: Key, value: Value): Value {
  map.set(key, value)
  return value
}

export function read(index: number): LuaValue {
  switch (lua.lua_type(state, index)) {
    case lua.LUA_TLIGHTUSERDATA:
      return lua.lua_touserdata(state, index) as LuaValue
    case lua.LUA_TNUMBER:
      return lua.lua_tonumber(state, index)
    case lua.LUA_TBOOLEAN:
      return lua.lua_toboolean(state, index)
    case lua.LUA_TSTRING: {
      // Only names, such as the `spec` of `obj.spec`, are fengari's own strings.
      const bytes = lua.lua_tolstring(state, index)
      return fieldNames.get(bytes) ?? remembered(fieldNames, bytes, fromByteArray(bytes))
    }
    case lua.LUA_TFUNCTION: {
      const pointer = lua.lua_topointer(state, index)
      return functions.get(pointer) ?? remembered(functions, pointer, new ScriptFunction(keep(index)))
    }
    default:
      return undefined
  }
}

export function readFrom(first: number): LuaValue[] {
  const values: LuaValue[] = []
  for (let index = first, top = lua.lua_gettop(state); index <= top; index++) values.push(read(index))
  return values
}

/** Takes everything above `base` off the stack. */
export function popAbove(base: number): LuaValue[] {
  const values = readFrom(base + 1)
  lua.lua_settop(state, base)
  return values
}
