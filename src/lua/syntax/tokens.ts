import { lineBreak } from './positions.ts'

export interface Token {
  kind: 'name' | 'keyword' | 'number' | 'string' | 'symbol' | 'comment' | 'invalid'
  /** As written. */
  text: string
  start: number
  end: number
  line: number
  /** For an invalid token: the reason, in gopher-lua's words. */
  fault?: string
}

export const keywords: ReadonlySet<string> = new Set(
  'and break do else elseif end false for function goto if in local nil not or repeat return then true until while'.split(
    ' ',
  ),
)

export const isName = (text: string): boolean => /^[A-Za-z_]\w*$/.test(text) && !keywords.has(text)

type Scan = [kind: Token['kind'], end: number, fault?: string]

// After an exponent's sign gopher-lua takes any one character, so `1e+x` is a number, worth NaN.
const number = /0x[\da-f]*|(?:\d+|\.\d+)(?:\.\d*)?(?:e[+-]?(?:.\d*)?)?/iy
const symbol = /[=~<>]=|\.{1,3}|::|[-+*/%^#(){}[\];,:=<>]/y
const restOfLine = /[^\r\n]*/y
const longBracket = /\[=*/y

function endOf(pattern: RegExp, source: string, start: number): number {
  pattern.lastIndex = start
  return pattern.test(source) ? pattern.lastIndex : start
}

const opensLongBracket = (source: string, at: number): boolean =>
  source[at] === '[' && (source[at + 1] === '[' || source[at + 1] === '=')

function scanLongString(source: string, start: number): Scan {
  const second = endOf(longBracket, source, start)
  if (source[second] !== '[') return ['invalid', second + 1, 'invalid multiline string']
  const closer = `]${source.slice(start + 1, second)}]`
  const found = source.indexOf(closer, second + 1)
  return found < 0
    ? ['invalid', source.length, 'unterminated multiline string']
    : ['string', found + closer.length]
}

function scanComment(source: string, start: number): Scan {
  if (!opensLongBracket(source, start + 2)) return ['comment', endOf(restOfLine, source, start)]
  const [kind, end] = scanLongString(source, start + 2)
  return kind === 'string' ? ['comment', end] : ['invalid', end, 'invalid multiline comment']
}

function scanString(source: string, start: number): Scan {
  let at = start + 1
  for (; at < source.length && source[at] !== '\n' && source[at] !== '\r'; at++) {
    if (source[at] === source[start]) return ['string', at + 1]
    if (source[at] === '\\')
      at += source.startsWith('\r\n', at + 1) || source.startsWith('\n\r', at + 1) ? 2 : 1
  }
  return ['invalid', at, 'unterminated string']
}

const [tab, lineFeed, carriageReturn, space, underscore] = [9, 10, 13, 32, 95]

const startsWord = (code: number): boolean => ((code | 32) >= 97 && (code | 32) <= 122) || code === underscore

const continuesWord = (code: number): boolean => startsWord(code) || (code >= 48 && code <= 57)

const [dot, equals] = [46, 61]
const plainSymbols = new Set([...'+*/%^#(){}];,'].map((character) => character.charCodeAt(0)))

/** The commonest symbols, which need no closer look. */
function standsAlone(code: number, next: number): boolean {
  if (code === dot) return startsWord(next)
  return code === equals ? next !== equals : plainSymbols.has(code)
}

const isDigit = (character: string): boolean => character >= '0' && character <= '9'

function scan(source: string, start: number): Scan {
  const first = source.charAt(start)
  if (isDigit(first) || (first === '.' && isDigit(source.charAt(start + 1)))) {
    const end = endOf(number, source, start)
    const bare = end === start + 2 && /^0x$/i.test(source.slice(start, end))
    return bare ? ['invalid', end, 'illegal hexadecimal number'] : ['number', end]
  }
  if (first === '"' || first === "'") return scanString(source, start)
  if (first === '-' && source[start + 1] === '-') return scanComment(source, start)
  if (opensLongBracket(source, start)) return scanLongString(source, start)
  const end = endOf(symbol, source, start)
  if (end > start) return ['symbol', end]
  const width = (source.codePointAt(start) ?? 0) > 0xffff ? 2 : 1
  return ['invalid', start + width, first === '~' ? "Invalid '~' token" : 'Invalid token']
}

/** Splits a script as gopher-lua does, but goes on after a fault, so it also reads half-typed code. */
export function tokenize(source: string, maxTokens = Infinity): { tokens: Token[]; comments: Token[] } {
  const tokens: Token[] = []
  const comments: Token[] = []
  let line = 1
  let start = 0
  while (start < source.length && tokens.length + comments.length < maxTokens) {
    const first = source.charCodeAt(start)
    if (first === space || first === tab) start++
    else if (first === lineFeed || first === carriageReturn) {
      start += source.charCodeAt(start + 1) === (first === lineFeed ? carriageReturn : lineFeed) ? 2 : 1
      line++
    } else if (startsWord(first)) {
      let end = start + 1
      while (continuesWord(source.charCodeAt(end))) end++
      const text = source.slice(start, end)
      tokens.push({ kind: keywords.has(text) ? 'keyword' : 'name', text, start, end, line })
      start = end
    } else if (standsAlone(first, source.charCodeAt(start + 1))) {
      tokens.push({ kind: 'symbol', text: source.charAt(start), start, end: ++start, line })
    } else {
      const [kind, stop, fault] = scan(source, start)
      const end = Math.min(stop, source.length)
      const token: Token = { kind, text: source.slice(start, end), start, end, line }
      if (fault) token.fault = fault
      ;(kind === 'comment' ? comments : tokens).push(token)
      if (kind !== 'symbol') line += token.text.match(lineBreak)?.length ?? 0
      start = end
    }
  }
  return { tokens, comments }
}
