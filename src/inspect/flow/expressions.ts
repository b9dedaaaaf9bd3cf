import type {
  BinaryExpression,
  Call,
  Expression,
  Identifier,
  Node,
  TableConstructorExpression,
} from '../../lua/syntax/nodes.ts'
import { argumentsOf, isCall, isParenthesized } from '../../lua/syntax/tree.ts'
import { type Access, isAccess, literalOf } from '../source/nodes.ts'
import { numberFrom } from './library.ts'
import {
  compare,
  Derived,
  isConstant,
  NIL,
  NUMBER,
  read,
  Table,
  union,
  use,
  type Value,
  write,
} from './values.ts'

/** Constants are joined only to learn the keys that a script builds. */
const MAX_KEY_LENGTH = 200

/** What an expression needs from the walk that it is met on. */
export interface Walk {
  readonly varargs: Value[]
  lookUp(name: Identifier): Value
  call(callee: Value, args: Value[]): Value[]
  note(node: Node, value: Value): Value
  noteKey(base: Value, key: Value): void
}

export const keyValue = (walker: Walk, node: Access): Value =>
  node.type === 'MemberExpression' ? [node.identifier.name] : evaluate(walker, node.index)

/** As a condition. */
export function test(walker: Walk, node: Expression): Value {
  const value = evaluate(walker, node)
  use(value, 'guarded', 'tested')
  return value
}

/** The last of a list may give several values. */
export const evaluateList = (walker: Walk, nodes: readonly Expression[]): Value[] =>
  nodes.flatMap((node, index) => {
    if (index < nodes.length - 1 || isParenthesized(node)) return [evaluate(walker, node)]
    if (isCall(node)) return evaluateCall(walker, node)
    return node.type === 'VarargLiteral' ? walker.varargs : [evaluate(walker, node)]
  })

export function evaluate(walker: Walk, node: Expression): Value {
  return walker.note(node, compute(walker, node))
}

function compute(walker: Walk, node: Expression): Value {
  if (isAccess(node)) {
    const [base, key] = [evaluate(walker, node.base), keyValue(walker, node)]
    walker.noteKey(base, key)
    return read(base, key, node)
  }
  if (isCall(node)) return evaluateCall(walker, node)[0] ?? []
  switch (node.type) {
    case 'Identifier':
      return walker.lookUp(node)
    case 'StringLiteral':
    case 'NumericLiteral':
      return [literalOf(node) ?? '']
    case 'NilLiteral':
      return NIL
    case 'BooleanLiteral':
      return [node.value]
    case 'VarargLiteral':
      return walker.varargs[0] ?? []
    case 'FunctionDeclaration':
      return [node]
    case 'TableConstructorExpression':
      return [construct(walker, node)]
    case 'BinaryExpression':
      return binary(walker, node)
    case 'LogicalExpression': {
      const left = node.operator === 'and' ? test(walker, node.left) : evaluate(walker, node.left)
      const right = evaluate(walker, node.right)
      if (node.operator === 'and') return right
      use(left, 'guarded')
      compare(left, right.filter(isConstant))
      return union(left, right)
    }
    case 'UnaryExpression': {
      const value = (node.operator === 'not' ? test : evaluate)(walker, node.argument)
      if (node.operator === 'not') return []
      use(value, node.operator === '#' ? 'sized' : 'number')
      const [only, other] = value
      if (node.operator === '-') return typeof only === 'number' && !other ? [-only] : numberFrom(value)
      return [(only instanceof Table && !other && only.length) || NUMBER]
    }
    default:
      return []
  }
}

function evaluateCall(walker: Walk, node: Call): Value[] {
  const { base } = node
  if (base.type !== 'MemberExpression' || base.indexer !== ':')
    return walker.call(evaluate(walker, base), evaluateList(walker, argumentsOf(node)))
  const self = evaluate(walker, base.base)
  const { name } = base.identifier
  // With no metatables, only a table of the script's own has other methods than a string's.
  const own = self.flatMap((atom) => (atom instanceof Table && atom.entries.get(name)) || [])
  const method = own.length > 0 ? own : [{ library: `string.${name}` }]
  return walker.call(method, [self, ...evaluateList(walker, argumentsOf(node))])
}

function construct(walker: Walk, { fields }: TableConstructorExpression): Table {
  const table = new Table()
  const listed = fields.flatMap((field) => (field.type === 'TableValue' ? field.value : []))
  const items = evaluateList(walker, listed)
  for (const [index, item] of items.entries()) table.entries.set(index + 1, item)
  for (const field of fields) {
    if (field.type === 'TableValue') continue
    const key = field.type === 'TableKeyString' ? [field.key.name] : evaluate(walker, field.key)
    write([table], key, evaluate(walker, field.value), field)
  }
  if (listed.length === fields.length) table.length = items.length
  return table
}

function binary(walker: Walk, node: BinaryExpression): Value {
  const [left, right] = [evaluate(walker, node.left), evaluate(walker, node.right)]
  const both = union(left, right)
  switch (node.operator) {
    case '==':
    case '~=':
      if (node.left.type === 'NilLiteral' || node.right.type === 'NilLiteral') use(both, 'guarded')
      compare(left, right)
      return []
    case '<':
    case '<=':
    case '>':
    case '>=':
      use(both, 'ordered')
      compare(left, right)
      return []
    case '..': {
      for (const atom of both) if (atom instanceof Derived && atom.type === 'key') atom.field.uses.add('map')
      if (!both.every((atom) => isConstant(atom) && String(atom).length <= MAX_KEY_LENGTH)) return []
      return union(left.flatMap((head) => right.map((tail) => `${String(head)}${String(tail)}`)))
    }
    default: {
      use(both, 'number')
      const [[a], [b]] = [left, right]
      const isCounting = left.length === 1 && right.length === 1 && node.operator === '-'
      // `#path - 1` bounds a loop that must still be unrolled.
      return isCounting && typeof a === 'number' && typeof b === 'number' ? [a - b] : numberFrom(both)
    }
  }
}
