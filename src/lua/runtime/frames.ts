// Questions about the call stack.
import type { Frame, Slot } from 'fengari-web'
import type { Variable } from '../syntax/scopes.ts'
import { isCall, isField, reportedLine } from '../syntax/tree.ts'
import { LuaError, type LuaValue } from '../values.ts'
import { NewSlot, read, state, tags } from './bridge.ts'
import type { Closure, Instruction } from './bytecode.ts'

const maxFrames = 256

export const closureIn = (frame: Frame): Closure => frame.func?.value as Closure

/** The nearest frame, from this one outwards, in which script code runs. */
export function scriptFrame(inner: Frame | null): Frame | undefined {
  let frame = inner
  while (frame && frame.func?.type !== tags.closure) frame = frame.previous
  return frame ?? undefined
}

export const instructionIn = (frame: Frame): Instruction =>
  closureIn(frame).p.code[Math.max(frame.l_savedpc - 1, 0)] as Instruction

export function lineFrom(inner: Frame | null): number | undefined {
  const frame = scriptFrame(inner)
  if (!frame) return undefined
  const instruction = instructionIn(frame)
  instruction.line ||= reportedLine(instruction.node)
  return instruction.line
}

/** The running call is one too many. It is blamed on its caller. */
export class StackOverflow extends LuaError {
  constructor() {
    super('stack overflow')
  }
}

export function checkDepth(): undefined {
  let depth = 0
  for (let frame = state.ci.previous; frame; frame = frame.previous) depth++
  if (depth > maxFrames) throw new StackOverflow()
}

/** The running library function's name, as spelled at the call. An iterator runs in its loop's frame. */
export function calledName(): string {
  const caller = scriptFrame(state.ci)
  const call = caller && caller === state.ci.previous ? instructionIn(caller).node : undefined
  if (!call || !isCall(call)) return '(anonymous)'
  const { base } = call
  if (!isField(base)) return base.type === 'Identifier' ? base.name : '?'
  if (base.type === 'MemberExpression') return base.identifier.name
  return base.index.type === 'StringLiteral' ? base.index.value : '?'
}

/** The value of a local that is in scope in a frame, or that its function has captured. */
export function valueIn(frame: Frame, variable: Variable): LuaValue {
  const { p, upvals } = closureIn(frame)
  const slot =
    variable.owner === p.owner
      ? state.stack[frame.l_base + variable.register]
      : upvals[p.captures.indexOf(variable) + 1]
  return slot && read(slot)
}

/**
 * Gives running functions fresh copies of their locals, and so leaves existing closures with the old ones.
 * fengari does the same when a block ends, but has no call for it.
 */
export function detachClosures(): void {
  for (let inner = state.ci; inner.previous; inner = inner.previous) {
    for (let index = inner.previous.funcOff + 1; index < inner.funcOff; index++) {
      const { type, value } = state.stack[index] as Slot
      state.stack[index] = new NewSlot(type, value)
    }
  }
}
