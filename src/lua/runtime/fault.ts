import { Interruption } from '../meter.ts'
import { NotIndexable } from '../operators.ts'
import { GoPanic, LuaError, type LuaValue, RaisedValue } from '../values.ts'
import { lineFrom, localsAt, StackOverflow, scriptLevel } from './frames.ts'

const positioned = (line: number | undefined, message: string): string =>
  `${line === undefined ? '' : `<string>:${line}:`} ${message}`

/** An error on its way up the stack, with what was known where it was raised. */
export class Fault {
  readonly cause: unknown
  /** What `pcall` returns. */
  readonly value: LuaValue
  readonly line: number | undefined
  /** After an attempt to index nil: the locals in scope. */
  readonly locals: Map<string, LuaValue> | undefined

  /** Make it before the stack unwinds. `level` is that of the function which raised. */
  constructor(cause: unknown, level: number) {
    this.cause =
      cause instanceof RangeError
        ? new Interruption('limit', "out of stack or memory, Rulepad's limit")
        : cause
    this.line = lineFrom(level + (cause instanceof StackOverflow ? cause.level : 0))
    this.value = errorValue(this.cause, this.line, level)
    const indexedNil = cause instanceof NotIndexable && cause.base === undefined
    this.locals = indexedNil ? localsAt(scriptLevel(level) ?? level) : undefined
  }
}

function errorValue(cause: unknown, line: number | undefined, level: number): LuaValue {
  if (cause instanceof LuaError || cause instanceof Interruption) return positioned(line, cause.message)
  if (cause instanceof GoPanic) return cause.message
  if (!(cause instanceof RaisedValue)) return String(cause)
  if (typeof cause.value !== 'string' || cause.level <= 0) return cause.value
  return positioned(lineFrom(level + cause.level - 1), cause.value)
}
