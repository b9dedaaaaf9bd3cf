import type { Dialect } from './dialect.ts'
import type { LuaType } from './failure.ts'
import { scanned } from './meter.ts'
import { toInteger } from './numbers.ts'
import type { Printer } from './runtime/output.ts'
import {
  coerceToNumber,
  isFunction,
  LuaError,
  type LuaFunction,
  LuaTable,
  type LuaValue,
  toLuaString,
  typeOf,
} from './values.ts'

export type HostFunction = (args: Arguments) => LuaValue[]

export type Library = Record<string, HostFunction>

/** What outlives a call: Karmada reuses a VM without resetting it. */
export interface Environment {
  dialect: Dialect
  globals: LuaTable
  /** The string library, which is also the metatable of strings. */
  strings: LuaTable
  loaded: LuaTable
  loaders: LuaTable
  randomState: number
}

export type Caught = { values: LuaValue[] } | { error: LuaValue }

/** What a library function may ask of the running call. */
export interface Host {
  environment: Environment
  printer: Printer
  /** Milliseconds since the epoch. */
  now(): number
  /** The script line that is running. */
  line(): number
  /** The running library function's name, as spelled at the call. */
  calledName(): string
  call(target: LuaFunction, values: LuaValue[]): LuaValue[]
  /** As `pcall`, or with a handler as `xpcall`. */
  protectedCall(target: LuaFunction, values: LuaValue[], handler?: LuaFunction): Caught
}

/** The arguments of a library function, checked as gopher-lua checks them. Positions start at 1. */
export class Arguments {
  readonly values: LuaValue[]
  readonly host: Host

  constructor(values: LuaValue[], host: Host) {
    this.values = values
    this.host = host
  }

  get count(): number {
    return this.values.length
  }

  get line(): number {
    return this.host.line()
  }

  get(position: number): LuaValue {
    return this.values[position - 1]
  }

  any(position: number): LuaValue {
    return position > this.count ? this.fail(position, 'value expected') : this.get(position)
  }

  string(position: number): string {
    return scanned(this.stringOfAnyLength(position))
  }

  stringOfAnyLength(position: number): string {
    const value = this.get(position)
    if (typeof value === 'number') return toLuaString(value)
    return typeof value === 'string' ? value : this.expected(position, 'string')
  }

  /** From gopher-lua 1.1 it accepts a numeric string, which `integer` does not. */
  number(position: number): number {
    const given = this.get(position)
    const value = this.host.environment.dialect.isOlder ? given : coerceToNumber(given)
    return typeof value === 'number' ? value : this.expected(position, 'number')
  }

  integer(position: number): number {
    const value = this.get(position)
    return typeof value === 'number' ? toInteger(value) : this.expected(position, 'number')
  }

  table(position: number): LuaTable {
    const value = this.get(position)
    return value instanceof LuaTable ? value : this.expected(position, 'table')
  }

  function(position: number): LuaFunction {
    const value = this.get(position)
    return isFunction(value) ? value : this.expected(position, 'function')
  }

  /** Refuses a number, which `string` does not. */
  optionalString(position: number, fallback: string): string {
    const value = this.get(position) ?? fallback
    return typeof value === 'string' ? value : this.expected(position, 'string')
  }

  optionalInteger(position: number, fallback: number): number {
    return this.get(position) === undefined ? fallback : this.integer(position)
  }

  expected(position: number, type: LuaType | 'number or string'): never {
    const reason = `${type} expected, got ${typeOf(this.get(position))}`
    return this.fail(position, reason, type === 'number or string' ? 'number' : type)
  }

  fail(position: number, reason: string, expected?: LuaType): never {
    const callee = this.host.calledName()
    throw new LuaError(`bad argument #${position} to ${callee} (${reason})`, {
      kind: 'argument',
      callee,
      position,
      expected,
      type: typeOf(this.get(position)),
    })
  }
}
