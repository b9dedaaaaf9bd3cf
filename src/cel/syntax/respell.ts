// @marcbachmann/cel-js parses nearly cel-go's grammar. Where the two differ, it is handed a stand-in of the same
// length, so every offset in its tree still leads to the token that was really written.
import { type Issue, NotChecked } from '../problems.ts'
import { misplaced } from './syntax-error.ts'
import { endsOperand, type Token } from './tokens.ts'

export interface Respelled {
  text: string
  /** The tokens that the library sees. A negative number is one token. */
  tokens: Token[]
  /** For the opening bracket of a list or map, the places of its elements that are marked `?`. */
  optionals: Map<Token, Set<number>>
}

const KEYWORD_LITERALS = ['true', 'false', 'null']

function standIn({ kind, text }: Token): string {
  // The library has macros and reserved words of its own, and no `.5`.
  if (kind === 'name' && !KEYWORD_LITERALS.includes(text)) return 'q'.repeat(text.length)
  if (kind === 'number') return '0'.repeat(text.length)
  // It takes `\'` in a raw string for an escape, and has no raw bytes. Strings are read one by one later.
  if (kind === 'string') return `'${' '.repeat(text.length - 2)}'`
  // It binds `==` looser than `<`.
  return text === '==' || text === '!=' ? '<=' : text
}

/** The library recurses on each `!` or `-` of a run. cel-go drops them in pairs, and makes `-1` a literal. */
function foldPrefixes(tokens: readonly Token[], issues: Issue[]): Token[] {
  const kept: Token[] = []
  let run: Token[] = []
  for (let token of tokens) {
    const last = run.at(-1)
    if (token.text === '!' || (token.text === '-' && (last || !endsOperand(kept.at(-1))))) {
      run.push(token)
      continue
    }
    const isSign = last?.text === '-' && run.at(-2)?.text !== '-'
    if (last && isSign && token.kind === 'number' && !/u$/i.test(token.text)) {
      run.pop()
      token = { kind: 'number', at: last.at, text: '-'.padEnd(token.at - last.at) + token.text }
    }
    const [first] = run
    const mixed = run.find(({ text }) => text !== first?.text)
    if (mixed) issues.push(misplaced(mixed))
    if (first && run.length % 2 === 1) kept.push(first)
    kept.push(token)
    run = []
  }
  return [...kept, ...run.slice(0, 1)]
}

function refuseMessageLiteral(before: readonly Token[], brace: Token, issues: Issue[]): void {
  const start = before.findLastIndex(({ kind, text }) => kind !== 'name' && text !== '.') + 1
  const name = before
    .slice(start)
    .map(({ text }) => text)
    .join('')
  if (name.startsWith('google.protobuf.')) throw new NotChecked('it builds a protobuf message')
  issues.push({ message: `undeclared reference to '${name}' (in container '')`, at: brace.at })
}

export function respell(source: string, written: readonly Token[], issues: Issue[]): Respelled {
  const tokens: Token[] = []
  const optionals = new Map<Token, Set<number>>()
  const open: { marked?: Set<number>; element: number }[] = []
  const all = foldPrefixes(written, issues)
  let text = ''
  for (const [i, token] of all.entries()) {
    const previous = all[i - 1]
    const inner = open.at(-1)
    const startsElement = previous?.kind === 'symbol' && '[{,'.includes(previous.text)
    // The library has no optional elements, and no leading dot on a name.
    if (token.text === '?' && startsElement && inner?.marked) {
      inner.marked.add(inner.element)
      continue
    }
    if (token.text === '.' && !endsOperand(previous) && previous?.text !== '.' && all[i + 1]?.kind === 'name')
      continue

    // CEL takes `[,]` for an empty list.
    if (
      token.text === ',' &&
      startsElement &&
      previous.text !== ',' &&
      inner?.marked &&
      /^[\]}]/.test(all[i + 1]?.text ?? '')
    )
      continue

    if (token.text === '{' && previous?.kind === 'name') refuseMessageLiteral(tokens, token, issues)
    if (token.text === ')' && previous?.text === ',') issues.push(misplaced(token))
    if (token.text === ',' && inner) inner.element++
    else if (token.text === '(' || (token.text === '[' && endsOperand(previous))) open.push({ element: 0 })
    else if (token.text === '[' || token.text === '{') {
      const marked = new Set<number>()
      optionals.set(token, marked)
      open.push({ marked, element: 0 })
    } else if (token.kind === 'symbol' && endsOperand(token)) open.pop()

    text += ' '.repeat(token.at - text.length) + standIn(token)
    tokens.push(token)
  }
  return { text: text.padEnd(source.length), tokens, optionals }
}
