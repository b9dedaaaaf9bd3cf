import type { Range } from '../../text/positions.ts'
import { toBytes, toText } from '../bytes.ts'
import type { LuaFailure } from '../failure.ts'
import type { ParserStop } from './grammar.ts'
import { hintFor } from './hints.ts'
import { numberText, stringValue, unescaped } from './literals.ts'
import type { Outline } from './outline.ts'
import { positionAt, rangeAt } from './positions.ts'
import type { Token } from './tokens.ts'
import { offsetsOf } from './tree.ts'

/** A script that does not parse, and the token at which it stops. */
export interface Broken {
  source: string
  tokens: readonly Token[]
  outline: Outline
  index: number
}

export function compileFailure(reportedLine: number, reason: string, range: Range): LuaFailure {
  const message = `compile error near line(${reportedLine}) <string>: ${reason}`
  return { kind: 'syntax', message, raw: message, line: range.start.line, range }
}

export const limitFailure = (reason: string, range: Range): LuaFailure => ({
  kind: 'limit',
  message: `<string>:${range.start.line}: ${reason}, Rulepad's limit`,
  line: range.start.line,
  range,
})

/** The line on which the function around a token ends. A chunk ends one line after its last statement. */
function functionEnd({ tokens, outline, index }: Broken): number {
  let opener = outline.parents[index] ?? -1
  while (opener >= 0 && tokens[opener]?.text !== 'function') opener = outline.parents[opener] ?? -1
  const closer = opener < 0 ? undefined : tokens[outline.closerOf.get(opener) ?? -1]
  return closer?.line ?? (tokens.at(-1)?.line ?? 0) + 1
}

/** gopher-lua names the line after the label, and the last local declared before it. */
function jumpIntoScope({ tokens, outline, index }: Broken): [line: number, reason: string] {
  const name = tokens[index + 1]?.text
  const label = tokens.findIndex(
    (token, i) => i > index && token.text === name && tokens[i - 1]?.text === '::',
  )
  let local = tokens.findLastIndex(
    (token, i) => i < label && token.text === 'local' && outline.parents[i] === outline.parents[label],
  )
  local += tokens[local + 1]?.text === 'function' ? 2 : 1
  while (tokens[local + 1]?.text === ',') local += 2
  const jump = `<goto ${name}> at line ${tokens[index]?.line}`
  return [(tokens[label]?.line ?? 0) + 1, `${jump} jumps into the scope of local '${tokens[local]?.text}'`]
}

/** Faults that luaparse finds while parsing and gopher-lua afterwards. */
function compileFault(broken: Broken, reason: string): LuaFailure | undefined {
  const { source, tokens, index } = broken
  const brokeOut = reason.startsWith('no loop to break')
  const token = tokens[brokeOut ? index - 1 : index]
  if (!token) return undefined
  const range = rangeAt(source, token.start, token.end)
  if (brokeOut) return compileFailure(token.line, 'no loop to break', range)
  if (reason.startsWith("cannot use '...'")) {
    return compileFailure(token.line, "cannot use '...' outside a vararg function", range)
  }
  if (reason.startsWith('label ')) return compileFailure(token.line + 1, reason, range)
  if (reason.startsWith('no visible label')) {
    return compileFailure(functionEnd(broken), `${reason} at line ${token.line}`, range)
  }
  return reason.startsWith('<goto ') ? compileFailure(...jumpIntoScope(broken), range) : undefined
}

/** A name or field standing alone as a statement, which has a message of its own. */
function isBareExpression({ tokens, index }: Broken, { reason, after }: ParserStop): boolean {
  if (!after || !reason.startsWith("'=' expected")) return false
  const [start, end] = offsetsOf(after)
  const first = tokens.findIndex((token) => token.start === start)
  return tokens[index - 1]?.end === end && tokens[first - 1]?.text !== ','
}

function quotedText({ kind, text, fault }: Token): string {
  if (kind === 'string') return toText(stringValue(text))
  if (kind === 'number') return numberText(text)
  if (fault === 'unterminated string') return toText(unescaped(text.slice(1)))
  if (fault === 'invalid multiline string') return text.slice(-1)
  if (fault === 'invalid multiline comment' || text === '.') return ''
  return fault === 'Invalid token' ? toText(toBytes(text).charAt(0)) : text
}

/** Where gopher-lua's scanner stands: on the last byte that it has read. */
function scannerPlace(source: string, token: Token | undefined): string {
  const ranOut = token?.end === source.length && /^unterminated|comment$/.test(token.fault ?? '')
  if (!token || ranOut) return 'at EOF'
  const oneByte = token.fault === 'Invalid token'
  const end = oneByte ? token.start : token.end + (token.fault === 'unterminated string' ? 1 : 0)
  const { line, column } = positionAt(source, end)
  const bytes = toBytes(source.slice(end - column + 1, end)).length + (oneByte ? 1 : 0)
  return `line:${line}(column:${bytes}) near '${quotedText(token)}'`
}

export function syntaxFailure(broken: Broken, refusal: ParserStop): LuaFailure {
  const fault = compileFault(broken, refusal.reason)
  if (fault) return fault
  const { source, tokens, index } = broken
  const token = tokens[index]
  const bare = isBareExpression(broken, refusal) ? refusal.after : undefined
  const reason = token?.fault ?? (bare ? 'parse error' : 'syntax error')
  const message = `<string> ${scannerPlace(source, token)}:   ${reason}`
  const { start, end, ...advice } = hintFor(broken, refusal.reason, bare)
  const range = rangeAt(source, start, end)
  return { kind: 'syntax', message, raw: `${message}\n`, line: range.start.line, range, ...advice }
}
