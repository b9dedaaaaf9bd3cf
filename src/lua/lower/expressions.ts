// fengari blames an operation on the line where it ends, and gopher-lua on the line where it starts. Both
// blame a call on its first line, so an operation spread over several lines becomes a call of a helper.
import type { BinaryExpression, Expression, IndexExpression, MemberExpression } from 'luaparse'
import { concatOperands } from '../syntax/scopes.ts'
import { argumentsOf, type Call, isCall, isParenthesized } from '../syntax/tree.ts'
import { lowerFunction } from './statements.ts'
import { lowerTable } from './tables.ts'
import type { Writer } from './writer.ts'

export const yieldsMany = (node: Expression): boolean =>
  (isCall(node) || node.type === 'VarargLiteral') && !isParenthesized(node)

export const lowerList = (writer: Writer, nodes: readonly Expression[]): string =>
  nodes.map((node) => lowerExpression(writer, node)).join(',')

function lowerOne(writer: Writer, node: Expression): string {
  const code = lowerExpression(writer, node)
  return yieldsMany(node) ? `(${code})` : code
}

/** Every number is a float: fengari's integers have 32 bits. */
function float(value: number): string {
  if (Number.isNaN(value)) return '(0./0.)'
  return Number.isInteger(value) && value < 1e21 ? `${value}.` : String(value)
}

export type Field = MemberExpression | IndexExpression

export const lowerKey = (writer: Writer, node: Field): string =>
  node.type === 'MemberExpression' ? `"${node.identifier.name}"` : lowerExpression(writer, node.index)

export const fieldOf = (base: string, node: Field, key: string): string =>
  node.type === 'MemberExpression' ? `${base}.${node.identifier.name}` : `${base}[${key}]`

function lowerField(writer: Writer, node: Field): string {
  const { line } = writer
  const base = lowerExpression(writer, node.base)
  const key = lowerKey(writer, node)
  return writer.line === line ? fieldOf(base, node, key) : `index(${base},${key})`
}

function lowerBinary(writer: Writer, node: BinaryExpression): string {
  const { operator } = node
  if (operator === '..') return `concat(${concatOperands(node).map((operand) => lowerOne(writer, operand))})`
  const { line } = writer
  const left = lowerExpression(writer, node.left)
  const right = lowerExpression(writer, node.right)
  const native = operator === '==' || operator === '~=' || (writer.line === line && operator !== '^')
  return native ? `${left} ${operator} ${right}` : `operate(${left},${right},"${operator}")`
}

function lowerCallee(writer: Writer, node: Expression): string {
  if (node.type !== 'MemberExpression' || node.indexer !== ':') return lowerExpression(writer, node)
  const { line } = writer
  const base = lowerExpression(writer, node.base)
  const { name } = node.identifier
  return writer.line === line ? `${base}:${name}` : `receiver(${base},"${name}"):${name}`
}

const lowerCall = (writer: Writer, node: Call): string =>
  `${lowerCallee(writer, node.base)}(${lowerList(writer, argumentsOf(node))})`

function lowerBare(writer: Writer, node: Expression): string {
  switch (node.type) {
    case 'Identifier':
      return writer.name(node)
    case 'StringLiteral':
      return writer.string(node.value)
    case 'NumericLiteral':
      return float(node.value)
    case 'BooleanLiteral':
    case 'NilLiteral':
    case 'VarargLiteral':
      return node.raw
    case 'MemberExpression':
    case 'IndexExpression':
      return lowerField(writer, node)
    case 'BinaryExpression':
      return lowerBinary(writer, node)
    case 'LogicalExpression':
      return `${lowerExpression(writer, node.left)} ${node.operator} ${lowerExpression(writer, node.right)}`
    case 'UnaryExpression':
      return `${node.operator} ${lowerExpression(writer, node.argument)}`
    case 'TableConstructorExpression':
      return lowerTable(writer, node)
    case 'FunctionDeclaration':
      return `function${lowerFunction(writer, node)}`
    default:
      return lowerCall(writer, node)
  }
}

export function lowerExpression(writer: Writer, node: Expression): string {
  const breaks = writer.moveToNode(node)
  const code = lowerBare(writer, node)
  return breaks + (isParenthesized(node) ? `(${code})` : code)
}
