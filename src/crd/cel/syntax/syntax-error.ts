// ANTLR's words for the first syntax error. The server goes on to guess at a repair and may report more.
import type { ParseError } from '@marcbachmann/cel-js'
import type { Issue } from '../problems.ts'
import { endsOperand, type Token } from './tokens.ts'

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

export function describeParseError(error: ParseError, tokens: readonly Token[], end: number): Issue {
  if (error.code === 'limit_exceeded') return { message: 'expression recursion limit exceeded: 250' }
  const at = error.range?.start ?? 0
  const index = tokens.findIndex((token) => token.at + token.text.length > at)
  const token = tokens[index] ?? { text: '<EOF>', at: end }
  const next = index < 0 ? undefined : tokens[index + 1]
  if (error.code === 'unexpected_token') return unexpected(token, OPERANDS, startsOperand(next))
  if (error.code === 'unexpected_character') return unexpected(token, '<EOF>', !next)
  if (error.code !== 'expected_token') return syntaxError(error.summary, at)

  const symbol = SYMBOLS[/\w+(?=,)/.exec(error.summary)?.[0] ?? '']
  if (!symbol)
    return syntaxError(`no viable alternative at input '.${index < 0 ? '' : token.text}'`, token.at)
  const canFollow = index < 0 || endsOperand(tokens[index]) === (tokens[index]?.kind === 'symbol')
  if (canFollow && symbol !== ':') return syntaxError(`missing '${symbol}' at '${token.text}'`, token.at)
  return unexpected(token, `'${symbol}'`, next?.text === symbol)
}
