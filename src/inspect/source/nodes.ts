import { toText } from '../../lua/bytes.ts'
import type { Call, Expression, IndexExpression, MemberExpression, Node } from '../../lua/syntax/nodes.ts'
import { lastLineOf, lineOf, offsetsOf } from '../../lua/syntax/tree.ts'

export type Access = MemberExpression | IndexExpression

export const isAccess = (node: Node | undefined): node is Access =>
  node?.type === 'MemberExpression' || node?.type === 'IndexExpression'

export function literalOf(node: Node | undefined): string | number | undefined {
  if (node?.type === 'StringLiteral') return toText(node.value)
  return node?.type === 'NumericLiteral' ? node.value : undefined
}

/** The key of `a.key`, `a["key"]`, `a[1]` or a field of a table constructor, if it is spelled out. */
export function keyOf(node: Node | undefined): string | number | undefined {
  switch (node?.type) {
    case 'MemberExpression':
      return node.identifier.name
    case 'IndexExpression':
      return literalOf(node.index)
    case 'TableKeyString':
      return node.key.name
    case 'TableKey':
      return literalOf(node.key)
    default:
      return undefined
  }
}

/** The part of an access or a field that spells its key. */
export function keyNodeOf(node: Node): Node {
  if (node.type === 'MemberExpression') return node.identifier
  if (node.type === 'IndexExpression') return node.index
  return node.type === 'TableKeyString' || node.type === 'TableKey' ? node.key : node
}

/** The last name in what is called: `insert` for `table.insert(...)`. */
export const calleeOf = (call: Call): string | number | undefined =>
  call.base.type === 'Identifier' ? call.base.name : keyOf(call.base)

/** `a` for `a or {}`. */
export const withoutDefault = (node: Expression): Expression =>
  node.type === 'LogicalExpression' && node.operator === 'or' ? withoutDefault(node.left) : node

export const startOf = (node: Node): number => offsetsOf(node)[0]

export const contains = (outer: Node, inner: Node): boolean =>
  startOf(outer) <= startOf(inner) && offsetsOf(inner)[1] <= offsetsOf(outer)[1]

export const spansLine = (node: Node, line: number | undefined): boolean =>
  line !== undefined && lineOf(node) <= line && line <= lastLineOf(node)
