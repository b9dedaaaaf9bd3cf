import type { Expression, FunctionDeclaration, Node } from '../../lua/syntax/nodes.ts'
import { rangeAt } from '../../lua/syntax/positions.ts'
import { isParenthesized, offsetsOf, rangeOf } from '../../lua/syntax/tree.ts'
import type { Fix } from '../../text/diagnostic.ts'
import type { TextEdit } from '../../text/edits.ts'
import type { Position } from '../../text/positions.ts'
import { isAccess, keyNodeOf, startOf } from './nodes.ts'
import type { Source } from './source.ts'

export const insert = (at: Position, text: string): TextEdit => ({ range: { start: at, end: at }, text })

export const replace = (node: Node, text: string): TextEdit => ({ range: rangeOf(node), text })

/** Also replaces the parentheses around a node, for a text that needs none. */
export function replaceWhole(source: Source, node: Node, text: string): TextEdit {
  const [start, end] = offsetsOf(node)
  const isWrapped = isParenthesized(node) && source.text[start - 1] === '(' && source.text[end] === ')'
  return isWrapped ? { range: rangeAt(source.text, start - 1, end + 1), text } : replace(node, text)
}

const textBefore = (source: Source, node: Node): string =>
  source.text.slice(startOf(node) - (rangeOf(node).start.column - 1), startOf(node))

/** One level of the script's own indentation. */
export const indentUnit = (source: Source): string => /^(\t| {2,4})\S/m.exec(source.text)?.[1] ?? '  '

/** Text that takes the place of a statement: at its indentation, or on its line if it shares one. */
export function layOut(source: Source, statement: Node, lines: string[]): string {
  const before = textBefore(source, statement)
  if (before.trim() !== '') return lines.map((line) => line.trim()).join(' ')
  return lines.join(`\n${before}`)
}

export const insertBefore = (source: Source, statement: Node, lines: string[]): TextEdit =>
  insert(rangeOf(statement).start, layOut(source, statement, [...lines, '']))

/** Adds lines at the start of a function's body, or of the script. */
export function prepend(source: Source, body: FunctionDeclaration | undefined, lines: string[]): TextEdit {
  const first = body?.body[0]
  if (first) return insertBefore(source, first, lines)
  return insert({ line: 1, column: 1 }, `${lines.join('\n')}\n\n`)
}

export const ifThen = (source: Source, condition: string, statement: string): string[] => [
  `if ${condition} then`,
  indentUnit(source) + statement,
  'end',
]

/** Returns early from the entry function. */
export const guard = (source: Source, title: string, condition: string, value: string): Fix => ({
  title,
  edits: [prepend(source, source.entry, ifThen(source, condition, `return ${value}`))],
})

/** Appends `or fallback`, in parentheses where an operator or an index would otherwise bind tighter. */
export function withDefault(source: Source, node: Expression, fallback: string): TextEdit {
  const parent = source.parentOf(node)
  const isOperand =
    parent?.type === 'BinaryExpression' ||
    parent?.type === 'UnaryExpression' ||
    (isAccess(parent) && parent.base === node)
  const text = `${source.textOf(node)} or ${fallback}`
  return replace(node, isOperand && !isParenthesized(node) ? `(${text})` : text)
}

/** Respells the key of an access or of a table's field. */
export function renameKey(node: Node, key: string): Fix {
  const spelling = keyNodeOf(node)
  const text = spelling.type === 'Identifier' ? key : JSON.stringify(key)
  return { title: `Change to ${key}`, edits: [replace(spelling, text)] }
}

/** The first of the names that the script does not use for a variable. */
export function unusedName(source: Source, ...wanted: string[]): string {
  const taken = new Set([
    ...source.scopes.variables.map((variable) => variable.name),
    ...source.scopes.globals.map((use) => use.node.name),
  ])
  let name = wanted.find((candidate) => !taken.has(candidate))
  for (let n = 2; name === undefined; n++) if (!taken.has(`${wanted[0]}${n}`)) name = `${wanted[0]}${n}`
  return name
}

export const capitalized = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1)

export const REQUIRE_KUBE = 'local kube = require("kube")'
