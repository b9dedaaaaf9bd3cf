import { lineAt, type Range } from '../../text/positions.ts'
import type { Call, Expression, IndexExpression, MemberExpression, Node } from './nodes.ts'
import { positionIn } from './positions.ts'

/** What the parser adds to every node. */
export interface Located {
  range: [start: number, end: number]
  /** Of the whole script. Lines are looked up on demand. */
  lineStarts: readonly number[]
  /** The line of the opening parenthesis, if the node stands in a pair of its own. */
  parenthesisLine?: number
}

export const located = (node: Node): Located => node as Node & Located

export const offsetsOf = (node: Node): [start: number, end: number] => located(node).range

export const lineOf = (node: Node): number => lineAt(located(node).lineStarts, offsetsOf(node)[0])

export const lastLineOf = (node: Node): number => lineAt(located(node).lineStarts, offsetsOf(node)[1])

export const isParenthesized = (node: Node): boolean => located(node).parenthesisLine !== undefined

export function rangeOf(node: Node): Range {
  const { lineStarts, range } = located(node)
  return { start: positionIn(lineStarts, range[0]), end: positionIn(lineStarts, range[1]) }
}

export const isCall = (node: Node): node is Call =>
  node.type === 'CallExpression' ||
  node.type === 'StringCallExpression' ||
  node.type === 'TableCallExpression'

export const isLoop = ({ type }: Node): boolean =>
  type === 'ForGenericStatement' ||
  type === 'ForNumericStatement' ||
  type === 'WhileStatement' ||
  type === 'RepeatStatement'

export type Field = MemberExpression | IndexExpression

export const isField = (node: Node): node is Field =>
  node.type === 'MemberExpression' || node.type === 'IndexExpression'

/** The line that gopher-lua reports for a node: that of its leftmost operand. */
export function reportedLine(node: Node): number {
  const { parenthesisLine } = located(node)
  if (parenthesisLine !== undefined && !isCall(node)) return parenthesisLine
  if ('left' in node) return reportedLine(node.left)
  if ('base' in node) return reportedLine(node.base)
  return node.type === 'UnaryExpression' ? reportedLine(node.argument) : lineOf(node)
}

export function argumentsOf(call: Call): Expression[] {
  if (call.type === 'CallExpression') return call.arguments
  return [call.type === 'StringCallExpression' ? call.argument : call.arguments]
}

/** In source order. */
export function childrenOf(node: Node): Node[] {
  switch (node.type) {
    case 'MemberExpression':
      return [node.base, node.identifier]
    case 'IndexExpression':
      return [node.base, node.index]
    case 'CallExpression':
    case 'StringCallExpression':
    case 'TableCallExpression':
      return [node.base, ...argumentsOf(node)]
    case 'BinaryExpression':
    case 'LogicalExpression':
      return [node.left, node.right]
    case 'UnaryExpression':
      return [node.argument]
    case 'TableConstructorExpression':
      return node.fields
    case 'TableKey':
    case 'TableKeyString':
      return [node.key, node.value]
    case 'TableValue':
      return [node.value]
    case 'FunctionDeclaration':
      return [...(node.identifier ? [node.identifier] : []), ...node.parameters, ...node.body]
    case 'LocalStatement':
    case 'AssignmentStatement':
      return [...node.variables, ...node.init]
    case 'CallStatement':
      return [node.expression]
    case 'ReturnStatement':
      return node.arguments
    case 'IfStatement':
      return node.clauses
    case 'IfClause':
    case 'ElseifClause':
    case 'WhileStatement':
      return [node.condition, ...node.body]
    case 'RepeatStatement':
      return [...node.body, node.condition]
    case 'ForNumericStatement':
      return [node.variable, node.start, node.end, ...(node.step ? [node.step] : []), ...node.body]
    case 'ForGenericStatement':
      return [...node.variables, ...node.iterators, ...node.body]
    case 'Chunk':
    case 'DoStatement':
    case 'ElseClause':
      return node.body
    case 'LabelStatement':
    case 'GotoStatement':
      return [node.label]
    default:
      return []
  }
}

/** Visits parents before their children. Returning `false` skips the children. */
export function walk(root: Node, visit: (node: Node, parent: Node | undefined) => unknown): void {
  function descend(node: Node, parent: Node | undefined): void {
    if (visit(node, parent) !== false) for (const child of childrenOf(node)) descend(child, node)
  }
  descend(root, undefined)
}
