import { Arguments, type Caught, type Environment, type Host } from '../arguments.ts'
import { Interruption, spend } from '../meter.ts'
import { Printer } from '../output.ts'
import type { Tracer } from '../trace.ts'
import { GoPanic, type HostFunction, type LuaFunction, type LuaValue } from '../values.ts'
import { lua, popAbove, pushAll, state } from './bridge.ts'
import { Fault } from './fault.ts'
import { calledName, detachClosures, isTooDeep, lineFrom, StackOverflow } from './frames.ts'

let current: Session | undefined

export const running = (): Session => current as Session

/** One call of a script, from its first line to the entry function's return. */
export class Session implements Host {
  readonly environment: Environment
  readonly now: () => number
  readonly tracer: Tracer | undefined
  readonly printer = new Printer()
  readonly calledName = calledName
  /** Set by `xpcall`, and cleared at the end of any protected call. */
  private hasHandler = false

  constructor(environment: Environment, now: () => number, tracer: Tracer | undefined) {
    this.environment = environment
    this.now = now
    this.tracer = tracer
  }

  during<Result>(task: () => Result): Result {
    current = this
    try {
      return task()
    } finally {
      current = undefined
      lua.lua_settop(state, 0)
    }
  }

  line(): number {
    return lineFrom(0) ?? 0
  }

  invoke(target: HostFunction, values: LuaValue[]): LuaValue[] {
    if (isTooDeep(0)) throw new StackOverflow(1)
    spend(1)
    return target(new Arguments(values, this))
  }

  call(target: LuaFunction, values: LuaValue[]): LuaValue[] {
    const base = lua.lua_gettop(state)
    pushAll([target, ...values])
    lua.lua_call(state, values.length, lua.LUA_MULTRET)
    return popAbove(base)
  }

  attempt(target: LuaFunction, values: LuaValue[]): LuaValue[] | Fault {
    const base = lua.lua_gettop(state)
    pushAll([target, ...values])
    if (lua.lua_pcall(state, values.length, lua.LUA_MULTRET, 0) === lua.LUA_OK) return popAbove(base)
    const fault = lua.lua_touserdata(state, -1)
    lua.lua_settop(state, base)
    // fengari's only error of its own is its limit on nested calls through the host.
    return fault instanceof Fault ? fault : new Fault(new StackOverflow(0), 0)
  }

  protectedCall(target: LuaFunction, values: LuaValue[], handler?: LuaFunction): Caught {
    if (handler) this.hasHandler = true
    const outcome = this.attempt(target, values)
    const { hasHandler } = this
    this.hasHandler = false
    if (!(outcome instanceof Fault)) return { values: outcome }
    if (outcome.cause instanceof Interruption) throw outcome
    if (!hasHandler && !(outcome.cause instanceof GoPanic)) detachClosures()
    // gopher-lua runs the handler on top of the failed call, where a full stack leaves it no room.
    if (!handler || outcome.cause instanceof StackOverflow) return { error: outcome.value }
    const handled = this.protectedCall(handler, [outcome.value])
    return 'error' in handled ? handled : { error: handled.values[0] }
  }
}
