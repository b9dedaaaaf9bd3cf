// luaparse has Karmada's grammar in its 5.2 mode, but not Karmada's tokens. So the tokens are read first,
// and luaparse gets a text of the same layout in which it finds the same ones.
import luaparse, { type Chunk, type Node } from 'luaparse'
import { numberValue, stringValue } from './literals.ts'
import type { Outline } from './outline.ts'
import type { Token } from './tokens.ts'
import { located, offsetsOf } from './tree.ts'

/** Where and why luaparse stopped. */
export interface Refusal {
  /** The index of the token; the number of tokens at the end of the text. */
  index: number
  /** In luaparse's words. */
  reason: string
  /** The node finished last. */
  after?: Node
}

const blockEnds = new Set(['end', 'else', 'elseif', 'until'])

/** Faults that luaparse would let pass: bad tokens, code after `break`, and a list starting with a comma. */
function isRefused(token: Token, index: number, tokens: readonly Token[]): boolean {
  if (token.kind === 'invalid') return true
  if (index === 0) return false
  const before = tokens[index - 1]?.text
  if (token.text === ',' && (before === '(' || before === 'return')) return true
  const afterBreak =
    before === 'break' ? token.text !== ';' : before === ';' && tokens[index - 2]?.text === 'break'
  return afterBreak && !blockEnds.has(token.text)
}

/** A plain token of the same kind and length, where luaparse would read the written one differently. */
function standIn({ kind, text }: Token): string | undefined {
  if (kind === 'string' && text.includes('\\') && !text.startsWith('['))
    return text.replace(/\\[^\r\n]/g, '__')
  if (kind === 'number' && !/^\d*\.?\d*$/.test(text))
    return text.charAt(0) + 'e1'.padStart(text.length - 1, '1')
  return undefined
}

function plainText(source: string, tokens: readonly Token[], end: number): string {
  let text = ''
  for (const token of tokens) {
    const plain = token.start < end ? standIn(token) : undefined
    if (plain) text += source.slice(text.length, token.start) + plain
  }
  return text + source.slice(text.length, end)
}

const endsOperand = (token: Token | undefined): boolean =>
  token !== undefined && (token.kind === 'name' || token.kind === 'string' || ')]}'.includes(token.text))

/** luaparse forgets parentheses, which cut a call to one value. Keyed by the offset of their content. */
function findGroups(
  tokens: readonly Token[],
  { closerOf }: Outline,
): Map<number, { end?: number; line: number }> {
  const groups = new Map<number, { end?: number; line: number }>()
  for (const [opener, closer] of closerOf) {
    const token = tokens[opener]
    const before = tokens[opener - 1]
    if (token?.text !== '(' || endsOperand(before) || before?.text === 'function') continue
    groups.set(tokens[opener + 1]?.start ?? -1, { end: tokens[closer - 1]?.end, line: token.line })
  }
  return groups
}

export function buildTree(source: string, tokens: readonly Token[], shape: Outline): Chunk | Refusal {
  const refused = tokens.findIndex(isRefused)
  const groups = findGroups(tokens, shape)
  let after: Node | undefined

  function complete(node: Node): void {
    const [start, end] = offsetsOf(node)
    const group = groups.get(start)
    if (group?.end === end) located(node).parenthesisLine = group.line
    if (node.type === 'StringLiteral' || node.type === 'NumericLiteral') {
      node.raw = source.slice(start, end)
      node.value = node.type === 'StringLiteral' ? stringValue(node.raw) : numberValue(node.raw)
    }
    after = node
  }

  try {
    const chunk = luaparse.parse(plainText(source, tokens, tokens[refused]?.start ?? source.length), {
      luaVersion: '5.2',
      comments: false,
      locations: true,
      ranges: true,
      onCreateNode: complete,
    })
    return refused < 0 ? chunk : { index: refused, reason: '' }
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error
    const offset = Number(Reflect.get(error, 'index'))
    const index = tokens.findIndex((token) => token.start >= offset)
    return { index: index < 0 ? tokens.length : index, reason: error.message.replace(/^\[.*?\] /, ''), after }
  }
}
