import { index, spendOnDots } from '../runtime/actions.ts'
import { setRegister } from '../runtime/bridge.ts'
import { op } from '../runtime/bytecode.ts'
import type { Call, Expression } from '../syntax/nodes.ts'
import { argumentsOf, type Field, isCall, isParenthesized } from '../syntax/tree.ts'
import { type Emitter, type Operand, operandValue } from './emitter.ts'

/** As a count of values: as many as there are. */
export const all = -1

export function constantOf(node: Expression): Operand | undefined {
  if (node.type === 'NilLiteral') return { value: undefined }
  const isConstant =
    node.type === 'StringLiteral' || node.type === 'NumericLiteral' || node.type === 'BooleanLiteral'
  return isConstant ? node : undefined
}

/** A local is read where it is, and any other value is computed into `free`. */
export function registerFor(emitter: Emitter, node: Expression, free: number): number {
  const own = emitter.registerOf(node)
  if (own === undefined) emitter.expression(node, free, free)
  return own ?? free
}

export const operandFor = (emitter: Emitter, node: Expression, free: number): Operand =>
  constantOf(node) ?? registerFor(emitter, node, free)

export const keyFor = (emitter: Emitter, node: Field, free: number): Operand =>
  node.type === 'MemberExpression' ? { value: node.identifier.name } : operandFor(emitter, node.index, free)

export const yieldsMany = (node: Expression | undefined): node is Expression =>
  node !== undefined && (isCall(node) || node.type === 'VarargLiteral') && !isParenthesized(node)

/** Puts `count` values of a call or `...` in the registers from `first` up. */
export function compileMany(emitter: Emitter, node: Expression, first: number, count: number): void {
  emitter.reserve(first + count, node)
  if (isCall(node)) compileCall(emitter, node, first, op.call, count)
  else {
    emitter.act(node, first, spendOnDots)
    emitter.emit(op.dots, node, first, count + 1)
  }
}

/** Puts a list's values in the registers from `first` up, and gives their number or `all`. */
export function compileList(emitter: Emitter, nodes: readonly Expression[], first: number): number {
  const isOpen = yieldsMany(nodes.at(-1))
  nodes.forEach((node, offset) => {
    if (isOpen && offset === nodes.length - 1) compileMany(emitter, node, first + offset, all)
    else emitter.expression(node, first + offset, first + offset)
  })
  return isOpen ? all : nodes.length
}

export function compileCall(
  emitter: Emitter,
  node: Call,
  first: number,
  opcode: number,
  results: number,
): void {
  const { base } = node
  const isMethod = base.type === 'MemberExpression' && base.indexer === ':'
  if (isMethod) {
    const receiver = operandFor(emitter, base.base, first)
    const { name } = base.identifier
    emitter.reserve(first + 1, node)
    emitter.act(base, first, () => {
      const self = operandValue(receiver)
      setRegister(first + 1, self)
      return index(self, name)
    })
  } else emitter.expression(base, first, first)
  const before = isMethod ? 2 : 1
  const count = compileList(emitter, argumentsOf(node), first + before)
  emitter.emit(opcode, node, first, count === all ? 0 : before + count, results + 1)
}
