import type { Frame } from 'fengari-web'
import { Interruption } from '../meter.ts'
import type { Node } from '../syntax/nodes.ts'
import type { Variable } from '../syntax/scopes.ts'
import { GoPanic, LuaError, type LuaValue, RaisedValue } from '../values.ts'
import { readFrom, state } from './bridge.ts'
import { closureIn, instructionIn, lineFrom, StackOverflow, scriptFrame, valueIn } from './frames.ts'
import { NotIndexable } from './operators.ts'

const positioned = (line: number | undefined, message: string): string =>
  `${line === undefined ? '' : `<string>:${line}:`} ${message}`

/** An error on its way up the stack, with what was known where it was raised. */
export class Fault {
  readonly cause: unknown
  /** What `pcall` returns. */
  readonly value: LuaValue
  readonly line: number | undefined
  /** The operation or call that failed. */
  readonly node: Node | undefined
  /** After an attempt to index nil: the value of a local, if the failing function can tell. */
  readonly local?: (variable: Variable) => { value: LuaValue } | undefined

  /** Make it before the stack unwinds. `raiser` is the frame that threw. */
  constructor(cause: unknown, raiser: Frame | null) {
    this.cause =
      cause instanceof RangeError
        ? new Interruption('limit', "out of stack or memory, Rulepad's limit")
        : cause
    const frame = scriptFrame(cause instanceof StackOverflow ? (raiser?.previous ?? null) : raiser)
    this.line = frame && lineFrom(frame)
    this.node = frame && instructionIn(frame).node
    this.value = errorValue(this.cause, this.line, raiser)
    if (frame && cause instanceof NotIndexable && cause.base === undefined) this.local = localsOf(frame)
  }
}

function localsOf(frame: Frame): Fault['local'] {
  const { owner, captures } = closureIn(frame).p
  const registers = readFrom(frame.l_base, state.ci.funcOff)
  const captured = new Map(captures.map((variable) => [variable, { value: valueIn(frame, variable) }]))
  return (variable) =>
    variable.owner === owner ? { value: registers[variable.register] } : captured.get(variable)
}

function errorValue(cause: unknown, line: number | undefined, raiser: Frame | null): LuaValue {
  if (cause instanceof LuaError || cause instanceof Interruption) return positioned(line, cause.message)
  if (cause instanceof GoPanic) return cause.message
  if (!(cause instanceof RaisedValue)) return String(cause)
  if (typeof cause.value !== 'string' || cause.level <= 0) return cause.value
  let frame = raiser
  for (let level = 1; frame && level < cause.level; level++) frame = frame.previous
  return positioned(lineFrom(frame), cause.value)
}
