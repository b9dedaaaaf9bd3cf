import type { Range } from '../../text/positions.ts'
import { toBytes, toText } from '../bytes.ts'
import type { LuaFailure } from '../failure.ts'
import { type Broken, hintFor } from './hints.ts'
import { numberText, stringValue, unescaped } from './literals.ts'
import { positionAt, rangeAt } from './positions.ts'
import type { CompileFault } from './scopes.ts'
import type { Token } from './tokens.ts'
import { rangeOf } from './tree.ts'

export function compileFailure({ line, reason, node }: CompileFault): LuaFailure {
  const message = `compile error near line(${line}) <string>: ${reason}`
  const range = rangeOf(node)
  return { kind: 'syntax', message, raw: message, line: range.start.line, range }
}

export const limitFailure = (reason: string, range: Range): LuaFailure => ({
  kind: 'limit',
  message: `<string>:${range.start.line}: ${reason}, Rulepad's limit`,
  line: range.start.line,
  range,
})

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

export function syntaxFailure(broken: Broken): LuaFailure {
  const { source, tokens, index, bare } = broken
  const token = tokens[index]
  const reason = token?.fault ?? (bare ? 'parse error' : 'syntax error')
  const message = `<string> ${scannerPlace(source, token)}:   ${reason}`
  const { start, end, ...advice } = hintFor(broken)
  const range = rangeAt(source, start, end)
  return { kind: 'syntax', message, raw: `${message}\n`, line: range.start.line, range, ...advice }
}
