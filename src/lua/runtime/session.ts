import { Arguments, type Caught, type Environment, type Host, type HostFunction } from '../arguments.ts'
import { toByteArray } from '../bytes.ts'
import { Declined, Interruption, spend } from '../meter.ts'
import type { Node } from '../syntax/nodes.ts'
import { GoPanic, type LibraryFunction, type LuaFunction, type LuaValue } from '../values.ts'
import { clearState, lua, NewSlot, onLibraryCall, popFrom, pushAll, readFrom, state, tags } from './bridge.ts'
import { Fault } from './fault.ts'
import { calledName, checkDepth, detachClosures, lineFrom, StackOverflow, scriptFrame } from './frames.ts'
import type { Observer } from './observer.ts'
import { metamethods } from './operators.ts'
import { Printer } from './output.ts'

const stepsPerHook = 100
const stepsPerCall = 2
const stepsPerCaughtError = 400

let current: Session | undefined

export const running = (): Session => current as Session

/** One call of a script, from its first line to the entry function's return. */
export class Session implements Host {
  readonly environment: Environment
  readonly now: () => number
  readonly observer: Observer | undefined
  readonly printer = new Printer()
  readonly calledName = calledName
  /** The `return` that the outermost function took. */
  returnedAt: Node | undefined
  /** Set by `xpcall`, and cleared at the end of any protected call. */
  private hasHandler = false

  constructor(environment: Environment, now: () => number, observer: Observer | undefined) {
    this.environment = environment
    this.now = now
    this.observer = observer
  }

  during<Result>(task: () => Result): Result {
    current = this
    // Setting the hook restarts its count, so that the steps of a call do not depend on the one before.
    lua.lua_sethook(state, () => spend(stepsPerHook), lua.LUA_MASKCOUNT, stepsPerHook)
    try {
      return task()
    } finally {
      current = undefined
      clearState()
    }
  }

  line(): number {
    return lineFrom(state.ci) ?? 0
  }

  invoke(target: LibraryFunction, values: LuaValue[]): LuaValue[] {
    spend(stepsPerCall + values.length)
    const results = (target as HostFunction)(new Arguments(values, this))
    spend(results.length)
    return results
  }

  call(target: LuaFunction, values: LuaValue[]): LuaValue[] {
    const { top, ci } = state
    const frameTop = ci.top
    pushAll([target, ...values])
    lua.lua_call(state, values.length, lua.LUA_MULTRET)
    const results = popFrom(top)
    ci.top = frameTop
    return results
  }

  attempt(target: LuaFunction, values: LuaValue[]): LuaValue[] | Fault {
    const { top } = state
    pushAll([target, ...values])
    const status = lua.lua_pcall(state, values.length, lua.LUA_MULTRET, 0)
    const results = popFrom(top)
    if (status === lua.LUA_OK) return results
    const fault: unknown = results.at(-1)
    // fengari's only error of its own is its limit on nested calls through the host.
    return fault instanceof Fault ? fault : new Fault(new StackOverflow(), state.ci)
  }

  protectedCall(target: LuaFunction, values: LuaValue[], handler?: LuaFunction): Caught {
    if (handler) this.hasHandler = true
    const outcome = this.attempt(target, values)
    const { hasHandler } = this
    this.hasHandler = false
    if (!(outcome instanceof Fault)) return { values: outcome }
    if (outcome.cause instanceof Interruption) throw outcome
    spend(stepsPerCaughtError)
    if (!hasHandler && !(outcome.cause instanceof GoPanic)) detachClosures()
    if (!handler) return { error: outcome.value }
    // gopher-lua runs the handler on top of the failed call, where a full stack leaves it no room.
    const handled =
      outcome.cause instanceof StackOverflow
        ? { error: outcome.value }
        : this.protectedCall(handler, [outcome.value])
    if (!('error' in handled)) return { error: handled.values[0] }
    if (!this.environment.dialect.isOlder) return handled
    throw new Declined(
      'this release of Karmada loses track of its stack when the handler of `xpcall` raises an error.',
      'Use `pcall`, and look at the error afterwards.',
    )
  }
}

onLibraryCall((target, values) => {
  checkDepth()
  return running().invoke(target, values)
})

// Errors are thrown as JavaScript exceptions. fengari calls this while the failing frames still stand.
lua.lua_atnativeerror(state, () => {
  const [thrown]: unknown[] = readFrom(state.top - 1)
  const raiser = state.ci.previous
  const frame = scriptFrame(raiser)
  if (frame && !(thrown instanceof Fault)) running().observer?.raised?.(frame)
  state.stack[state.top - 1] = new NewSlot(
    tags.host,
    thrown instanceof Fault ? thrown : new Fault(thrown, raiser),
  )
  return 1
})

// Every type gets these, so fengari asks them about all but plain numbers and real functions.
for (const sample of [undefined, true, 0, '', () => []]) {
  pushAll([sample])
  lua.lua_checkstack(state, 2)
  lua.lua_newtable(state)
  for (const [event, method] of Object.entries(metamethods)) {
    lua.lua_pushjsfunction(state, () => {
      const [left, right] = readFrom(state.ci.funcOff + 1)
      return pushAll([method(left, right)])
    })
    lua.lua_setfield(state, -2, toByteArray(event))
  }
  lua.lua_setmetatable(state, -2)
  clearState()
}
