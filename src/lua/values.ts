import type { Arguments } from './arguments.ts'
import type { Cause, LuaType } from './failure.ts'
import { formatNumber, parseNumber } from './numbers.ts'
import { LuaTable } from './table.ts'

/** `undefined` is nil, and a string holds bytes (see bytes.ts). */
export type LuaValue = undefined | boolean | number | string | LuaTable | LuaFunction | LuaUserdata

export type HostFunction = (args: Arguments) => LuaValue[]

/** A function written in Lua. */
export class ScriptFunction {
  /** Puts it back on fengari's stack. */
  readonly push: () => void

  constructor(push: () => void) {
    this.push = push
  }
}

export type LuaFunction = HostFunction | ScriptFunction

/** A value that a script can only pass around. */
export class LuaUserdata {
  readonly content: unknown

  constructor(content?: unknown) {
    this.content = content
  }
}

export const isFunction = (value: LuaValue): value is LuaFunction =>
  typeof value === 'function' || value instanceof ScriptFunction

export const isTruthy = (value: LuaValue): boolean => value !== undefined && value !== false

export function typeOf(value: LuaValue): LuaType {
  if (value === undefined) return 'nil'
  if (value instanceof LuaTable) return 'table'
  if (value instanceof LuaUserdata) return 'userdata'
  return isFunction(value) ? 'function' : (typeof value as 'boolean' | 'number' | 'string')
}

const addresses = new WeakMap<object, string>()
let lastAddress = 0xc000100000

function addressOf(value: object): string {
  if (!addresses.has(value)) {
    lastAddress += 0x60
    addresses.set(value, `0x${lastAddress.toString(16)}`)
  }
  return addresses.get(value) as string
}

export function toLuaString(value: LuaValue): string {
  if (typeof value === 'string') return value
  if (typeof value === 'number') return formatNumber(value)
  if (value === undefined || typeof value === 'boolean') return String(value ?? 'nil')
  return `${typeOf(value)}: ${addressOf(value)}`
}

/** A numeric string becomes its number, and any other value stays as it is. */
export const coerceToNumber = (value: LuaValue): LuaValue =>
  typeof value === 'string' ? (parseNumber(value) ?? value) : value

/** Raises a Lua error. The position of the running line is put before the message, which holds bytes. */
export class LuaError extends Error {
  override readonly cause: Cause | undefined

  constructor(message: string, cause?: Cause) {
    super(message)
    this.cause = cause
  }
}

/** A panic in Karmada's Go code: `pcall` catches it, but it has no position. */
export class GoPanic extends Error {}

/** What `error()` raises: any value, and for a string the call level whose position goes before it. */
export class RaisedValue extends Error {
  readonly value: LuaValue
  readonly level: number
  override readonly cause: Cause | undefined

  constructor(value: LuaValue, level: number, cause?: Cause) {
    super()
    this.cause = cause
    this.value = value
    this.level = level
  }
}

/** gopher-lua's stack has 5120 slots, of which a script's own frames take a few. */
const maxValues = 5114

export function checkValueCount(count: number): void {
  if (count > maxValues) throw new LuaError('registry overflow')
}
