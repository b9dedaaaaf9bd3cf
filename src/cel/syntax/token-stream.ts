// Syntax errors are in ANTLR's words. The server goes on to guess at a repair and may report more than the first.
import type { Issue } from '../problems.ts'
import type { Token } from './tokens.ts'

const OPERANDS =
  "{'[', '{', '(', '.', '-', '!', 'true', 'false', 'null', NUM_FLOAT, NUM_INT, NUM_UINT, STRING, BYTES, IDENTIFIER}"

/** Ends the parsing. */
export class Unparsable extends Error {
  constructor(readonly issue: Issue) {
    super(issue.message)
  }
}

const syntaxError = (message: string, { at }: Token): Unparsable =>
  new Unparsable({ message: `Syntax error: ${message}`, at })

const startsOperand = ({ kind, text }: Token): boolean =>
  kind === 'symbol' ? '[{(.-!'.includes(text) : kind !== 'end'

export class TokenStream {
  private index = 0

  /** The last token is the end. */
  constructor(
    private readonly source: string,
    private readonly tokens: Token[],
  ) {}

  peek(ahead = 0): Token {
    return this.tokens[Math.min(this.index + ahead, this.tokens.length - 1)] as Token
  }

  /** Where the last token that was taken ends. */
  get end(): number {
    const { at, text } = this.peek(-1)
    return at + text.length
  }

  next(): Token {
    this.index++
    return this.peek(-1)
  }

  /** The next token, if it is one of these. */
  take(...symbols: string[]): Token | undefined {
    return symbols.includes(this.peek().text) ? this.next() : undefined
  }

  expect(symbol: string): void {
    if (this.take(symbol)) return
    const token = this.peek()
    const isExtra = this.peek(1).text === symbol
    const canFollow = symbol === ':' ? startsOperand(token) : ['symbol', 'end'].includes(token.kind)
    if (symbol === '<EOF>') throw this.unexpected(symbol, isExtra)
    if (canFollow && !isExtra) throw syntaxError(`missing '${symbol}' at '${token.text}'`, token)
    throw this.unexpected(`'${symbol}'`, isExtra)
  }

  unexpected(wanted = OPERANDS, isExtra = startsOperand(this.peek(1))): Unparsable {
    const token = this.peek()
    return syntaxError(
      `${isExtra ? 'extraneous' : 'mismatched'} input '${token.text}' expecting ${wanted}`,
      token,
    )
  }

  /** Nothing that starts with `first` can go on with the next token. */
  deadEnd(first: Token): Unparsable {
    const token = this.peek()
    const text = this.source.slice(first.at, token.at + token.text.length)
    return syntaxError(`no viable alternative at input '${text}'`, token)
  }
}
