// luaparse has Karmada's grammar in its 5.2 mode, but not Karmada's tokens. So the tokens are read first,
// and luaparse gets a text of the same layout in which it finds the same ones.
import luaparse, { type Chunk, type Node } from 'luaparse'
import { numberValue, stringValue } from './literals.ts'
import type { Outline } from './outline.ts'
import { lineStartsOf } from './positions.ts'
import type { Token } from './tokens.ts'
import { located, offsetsOf } from './tree.ts'

/** Where and why luaparse stopped. */
export interface ParserStop {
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

const isSeparator = (token: Token | undefined): boolean => token?.text === ',' || token?.text === ';'

function plainText(source: string, tokens: readonly Token[], { parents }: Outline, end: number): string {
  let text = ''
  tokens.forEach((token, index) => {
    // gopher-lua lets any number of separators follow a field.
    const spare =
      isSeparator(token) && isSeparator(tokens[index - 1]) && tokens[parents[index] ?? -1]?.text === '{'
    const plain = spare ? ' ' : standIn(token)
    if (plain && token.start < end) text += source.slice(text.length, token.start) + plain
  })
  return text + source.slice(text.length, end)
}

/** A pair of parentheses. */
interface Group {
  line: number
  contentEnd?: number
  end?: number
}

/** luaparse forgets parentheses, which cut a call to one value. Keyed by the offset of their content. */
function findGroups(tokens: readonly Token[], { closerOf }: Outline): Map<number | undefined, Group> {
  const groups = new Map<number | undefined, Group>()
  for (const [opener, closer] of closerOf) {
    const token = tokens[opener]
    if (token?.text !== '(') continue
    groups.set(tokens[opener + 1]?.start, {
      line: token.line,
      contentEnd: tokens[closer - 1]?.end,
      end: tokens[closer]?.end,
    })
  }
  return groups
}

export function buildTree(source: string, tokens: readonly Token[], shape: Outline): Chunk | ParserStop {
  const refused = tokens.findIndex(isRefused)
  const groups = findGroups(tokens, shape)
  const lineStarts = lineStartsOf(source)
  let after: Node | undefined

  function complete(node: Node): void {
    located(node).lineStarts = lineStarts
    const [start, end] = offsetsOf(node)
    const group = groups.get(start)
    if (group?.contentEnd === end) located(node).parenthesisLine = group.line
    const first = node.type === 'CallExpression' ? node.arguments[0] : undefined
    // The parentheses around a sole argument are those of the call.
    if (first && groups.get(offsetsOf(first)[0])?.end === end) located(first).parenthesisLine = undefined
    if (node.type === 'StringLiteral' || node.type === 'NumericLiteral') {
      node.raw = source.slice(start, end)
      node.value = node.type === 'StringLiteral' ? stringValue(node.raw) : numberValue(node.raw)
    }
    after = node
  }

  try {
    const chunk = luaparse.parse(plainText(source, tokens, shape, tokens[refused]?.start ?? source.length), {
      luaVersion: '5.2',
      comments: false,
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
