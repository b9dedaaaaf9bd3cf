import type { Native } from 'fengari-web'
import { fromByteArray, toByteArray } from '../bytes.ts'
import type { LuaFailure } from '../failure.ts'
import { type Lowered, lower } from '../lower/lower.ts'
import { spend } from '../meter.ts'
import { limitFailure } from '../syntax/errors.ts'
import type { Script } from '../syntax/parse.ts'
import type { LuaFunction, LuaTable, LuaValue } from '../values.ts'
import { keep, lauxlib, lua, onHostCall, push, read, readFrom, state } from './bridge.ts'
import { Fault } from './fault.ts'
import { helpers, metamethods } from './helpers.ts'
import { running } from './session.ts'

const stepsPerCheck = 100

const returning =
  (compute: () => LuaValue): Native =>
  () => {
    push(compute())
    return 1
  }

for (const [name, helper] of Object.entries(helpers)) {
  lua.lua_pushjsfunction(
    state,
    returning(() => helper(readFrom(1))),
  )
  lua.lua_setglobal(state, toByteArray(name))
}

for (const sample of [undefined, true, 0, '', () => []]) {
  push(sample)
  lua.lua_newtable(state)
  for (const [event, method] of Object.entries(metamethods)) {
    lua.lua_pushjsfunction(
      state,
      returning(() => method(read(1), read(2), read(3))),
    )
    lua.lua_setfield(state, -2, toByteArray(event))
  }
  lua.lua_setmetatable(state, -2)
  lua.lua_pop(state, 1)
}

onHostCall((target, values) => running().invoke(target, values))

// Errors are thrown as JavaScript exceptions. fengari calls this while the failing frames still stand.
lua.lua_atnativeerror(state, () => {
  const thrown = lua.lua_touserdata(state, 1)
  lua.lua_pushlightuserdata(state, thrown instanceof Fault ? thrown : new Fault(thrown, 1))
  return 1
})

interface Compiled extends Pick<Lowered, 'statements'> {
  pushChunk(): void
  pushConstants(): void
}

function compile(script: Script, tracing: boolean): Compiled | LuaFailure {
  const { source, constants, statements } = lower(script, tracing)
  const bytes = toByteArray(source)
  if (lauxlib.luaL_loadbuffer(state, bytes, bytes.length, toByteArray('=')) !== lua.LUA_OK) {
    // The lowered source is well formed, so fengari has run out of registers or levels.
    const message =
      lua.lua_type(state, -1) === lua.LUA_TSTRING ? fromByteArray(lua.lua_tolstring(state, -1)) : ''
    const start = { line: Number(/\d+/.exec(message)?.[0] ?? 1), column: 1 }
    return limitFailure('function too complex: it nests or holds too many values at once', {
      start,
      end: start,
    })
  }
  lua.lua_newtable(state)
  for (const [index, constant] of constants.entries()) {
    push(constant)
    lua.lua_rawseti(state, -2, index + 1)
  }
  return { pushChunk: keep(-2), pushConstants: keep(-1), statements }
}

const caches = {
  plain: new WeakMap<Script, Compiled | LuaFailure>(),
  traced: new WeakMap<Script, Compiled | LuaFailure>(),
}

/** A script that is ready to run once, and what it notes as it does. */
export interface Instance extends Pick<Lowered, 'statements'> {
  main: LuaFunction
  /** The line of the `return` last taken by the top-level function that starts on a line. */
  returnLine(functionLine: number): number | undefined
  hasRun(statement: number): boolean
}

function newNotes(): (key: number) => LuaValue {
  lua.lua_newtable(state)
  const pushNotes = keep(-1)
  return (key) => {
    pushNotes()
    lua.lua_rawgeti(state, -1, key)
    const note = read(-1)
    lua.lua_pop(state, 2)
    return note
  }
}

export function instantiate(script: Script, globals: LuaTable, tracing: boolean): Instance | LuaFailure {
  const cache = caches[tracing ? 'traced' : 'plain']
  const compiled = cache.get(script) ?? compile(script, tracing)
  cache.set(script, compiled)
  lua.lua_settop(state, 0)
  if ('message' in compiled) return compiled
  compiled.pushChunk()
  push(globals)
  compiled.pushConstants()
  const returns = newNotes()
  const marks = newNotes()
  // Setting the hook restarts its count, so that the steps of a call do not depend on the one before.
  lua.lua_sethook(state, () => spend(stepsPerCheck), lua.LUA_MASKCOUNT, stepsPerCheck)
  lua.lua_call(state, lua.lua_gettop(state) - 1, 1)
  return {
    main: read(-1) as LuaFunction,
    statements: compiled.statements,
    returnLine: (functionLine) => returns(functionLine) as number | undefined,
    hasRun: (statement) => marks(statement + 1) === true,
  }
}

/** A compiled chunk holds on to the closures of its last run, and so to all that they can reach. */
export function forget(script: Script): void {
  caches.plain.delete(script)
  caches.traced.delete(script)
}
