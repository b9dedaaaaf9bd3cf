// ANTLR's words for the first syntax error. The server goes on to guess at a repair and may report more.
import type { ParseError } from '@marcbachmann/cel-js'
import type { Issue } from '../problems.ts'
import type { Token } from './tokens.ts'

const OPERANDS =
  "{'[', '{', '(', '.', '-', '!', 'true', 'false', 'null', NUM_FLOAT, NUM_INT, NUM_UINT, STRING, BYTES, IDENTIFIER}"

const SYMBOLS: Record<string, string> = { RPAREN: ')', RBRACKET: ']', RBRACE: '}', COLON: ':' }

const syntaxError = (message: string, at: number): Issue => ({ message: `Syntax error: ${message}`, at })

const unexpected = (token: Pick<Token, 'text' | 'at'>, wanted: string, isExtra = false): Issue =>
  syntaxError(`${isExtra ? 'extraneous' : 'mismatched'} input '${token.text}' expecting ${wanted}`, token.at)

/** A token where an operand should start. */
export const misplaced = (token: Token): Issue => unexpected(token, OPERANDS)

export const missingColon = (token: Token): Issue => unexpected(token, "':'")

const startsOperand = (token: Token | undefined): boolean =>
  token !== undefined && (token.kind !== 'symbol' || '[{(.-!'.includes(token.text))

export function describeParseError(error: ParseError, tokens: readonly Token[], source: string): Issue {
  if (error.code === 'limit_exceeded') return { message: 'expression recursion limit exceeded: 250' }
  const at = error.range?.start ?? 0
  const index = tokens.findIndex((token) => token.at + token.text.length > at)
  const token = tokens[index] ?? { text: '<EOF>', at: source.length }
  const next = index < 0 ? undefined : tokens[index + 1]
  if (error.code === 'unexpected_token') return unexpected(token, OPERANDS, startsOperand(next))
  if (error.code === 'unexpected_character') return unexpected(token, '<EOF>', !next)
  if (error.code !== 'expected_token') return syntaxError(error.summary, at)

  const symbol = SYMBOLS[/\w+(?=,)/.exec(error.summary)?.[0] ?? '']
  if (!symbol) {
    if (/^(?:true|false|null)$/.test(token.text)) return unexpected(token, 'IDENTIFIER')
    const sinceDot = source.slice(source.lastIndexOf('.', token.at - 1), token.at + token.text.length)
    return syntaxError(`no viable alternative at input '${sinceDot}'`, token.at)
  }
  const canFollow =
    symbol === ':' ? startsOperand(tokens[index]) : index < 0 || tokens[index]?.kind === 'symbol'
  if (canFollow) return syntaxError(`missing '${symbol}' at '${token.text}'`, token.at)
  return unexpected(token, `'${symbol}'`, next?.text === symbol)
}
