import { index, spendOnDots } from '../runtime/actions.ts'
import { setRegister } from '../runtime/bridge.ts'
import { op } from '../runtime/bytecode.ts'
import { arithmetic, olderArithmetic } from '../runtime/operators.ts'
import type { Call, Expression } from '../syntax/nodes.ts'
import { argumentsOf, type Field, isCall, isParenthesized } from '../syntax/tree.ts'
import { type Emitter, type Operand, operandValue } from './emitter.ts'

/** As a count of values: as many as there are. */
export const all = -1

export const isLiteral = ({ type }: Expression): boolean =>
  type !== 'VarargLiteral' && type.endsWith('Literal')

/** gopher-lua works out arithmetic on numbers while it compiles. */
function foldedNumber(emitter: Emitter, node: Expression): number | undefined {
  if (node.type === 'NumericLiteral') return node.value
  if (node.type === 'UnaryExpression' && node.operator === '-') {
    const value = foldedNumber(emitter, node.argument)
    return value === undefined ? undefined : -value
  }
  if (node.type !== 'BinaryExpression' || !(node.operator in arithmetic)) return undefined
  const right = foldedNumber(emitter, node.right)
  const left = right === undefined ? undefined : foldedNumber(emitter, node.left)
  const operators = emitter.unit.isOlder ? olderArithmetic : arithmetic
  return left === undefined
    ? undefined
    : (operators[node.operator as keyof typeof arithmetic](left, right) as number)
}

/** What an instruction can take without a register. */
export function constantOf(emitter: Emitter, node: Expression): Operand | undefined {
  const value = node.type === 'StringLiteral' ? node.value : foldedNumber(emitter, node)
  if (value !== 0) return value === undefined ? undefined : { value }
  emitter.zero ??= value
  return { value: emitter.zero }
}

/** A local is read where it is, and any other value is computed into `free`. */
export function registerFor(emitter: Emitter, node: Expression, free: number): number {
  const own = emitter.registerOf(node)
  if (own === undefined) emitter.expression(node, free, free)
  return own ?? free
}

export const operandFor = (emitter: Emitter, node: Expression, free: number): Operand =>
  constantOf(emitter, node) ?? registerFor(emitter, node, free)

export const keyFor = (emitter: Emitter, node: Field, free: number): Operand =>
  node.type === 'MemberExpression' ? { value: node.identifier.name } : operandFor(emitter, node.index, free)

export const yieldsMany = (node: Expression | undefined): node is Expression =>
  node !== undefined && (isCall(node) || node.type === 'VarargLiteral') && !isParenthesized(node)

/** Puts `count` values of a call or `...` in the registers from `first` up. */
export function compileMany(emitter: Emitter, node: Expression, first: number, count: number): void {
  emitter.reserve(first + count, node)
  if (isCall(node)) compileCall(emitter, node, first, op.call, count)
  else {
    emitter.aside(node, first, spendOnDots)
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
