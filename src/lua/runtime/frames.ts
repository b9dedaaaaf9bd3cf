// Questions about the call stack. Level 0 is the library function or helper that is running.
import type { Frame, Slot } from 'fengari-web'
import { fromByteArray, toByteArray } from '../bytes.ts'
import { localPrefix } from '../lower/writer.ts'
import { LuaError, type LuaValue, type ScriptFunction } from '../values.ts'
import { lua, read, state } from './bridge.ts'

const maxFrames = 256
const frame = new lua.lua_Debug()
const queries = {
  line: toByteArray('l'),
  name: toByteArray('n'),
  function: toByteArray('f'),
  source: toByteArray('>S'),
}

function describe(level: number, query: Uint8Array): Frame | undefined {
  if (!lua.lua_getstack(state, level, frame)) return undefined
  lua.lua_getinfo(state, query, frame)
  return frame
}

/** The nearest level, from `first` outwards, at which script code runs. */
export function scriptLevel(first: number): number | undefined {
  for (let level = first; describe(level, queries.line); level++) {
    if (frame.currentline > 0) return level
  }
  return undefined
}

export const lineFrom = (first: number): number | undefined =>
  scriptLevel(first) === undefined ? undefined : frame.currentline

/** `helpers` is how many of the innermost frames gopher-lua would not have. */
export const isTooDeep = (helpers: number): boolean =>
  Boolean(lua.lua_getstack(state, maxFrames + helpers, frame))

export class StackOverflow extends LuaError {
  /** The level of the call that overflowed. */
  readonly level: number

  constructor(level: number) {
    super('stack overflow')
    this.level = level
  }
}

export function calledName(): string {
  const name = describe(0, queries.name)?.name
  const kind = fromByteArray(frame.namewhat)
  if (!name) return describe(1, queries.line)?.currentline === -1 ? '(anonymous)' : '?'
  if (kind === 'for iterator') return '(anonymous)'
  return fromByteArray(name).slice(kind === 'local' || kind === 'upvalue' ? localPrefix.length : 0)
}

export function definitionLine(target: ScriptFunction): number {
  target.push()
  lua.lua_getinfo(state, queries.source, frame)
  return frame.linedefined
}

/** The script's locals that a frame can see, its own over the captured ones. */
export function localsAt(level: number): Map<string, LuaValue> {
  const locals = new Map<string, LuaValue>()
  function collect(pushVariable: (position: number) => Uint8Array | null): void {
    for (let position = 1, name = pushVariable(1); name; name = pushVariable(++position)) {
      const text = fromByteArray(name)
      if (text.startsWith(localPrefix)) locals.set(text.slice(localPrefix.length), read(-1))
      lua.lua_pop(state, 1)
    }
  }
  if (!describe(level, queries.function)) return locals
  collect((position) => lua.lua_getupvalue(state, -1, position))
  lua.lua_pop(state, 1)
  collect((position) => lua.lua_getlocal(state, frame, position))
  return locals
}

/**
 * Gives running functions fresh copies of their locals, and so leaves existing closures with the old ones.
 * fengari does the same when a block ends, but has no call for it. `levels` counts the calling frames.
 */
export function detachClosures(levels = Infinity): void {
  let inner = state.ci
  for (let level = 0; level < levels && inner.previous; level++, inner = inner.previous) {
    for (let index = inner.previous.funcOff + 1; index < inner.funcOff; index++) {
      const slot = state.stack[index] as Slot
      state.stack[index] = Reflect.construct(slot.constructor, [slot.type, slot.value])
    }
  }
}
