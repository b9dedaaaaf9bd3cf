import { toBytes } from '../bytes.ts'
import { parseNumber } from '../numbers.ts'
import { lineBreak } from './positions.ts'

const escapes: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' }

/** The bytes of the text between two quotes. An unknown escape just loses its backslash. */
export function unescaped(body: string): string {
  const bytes = toBytes(body)
  if (!bytes.includes('\\')) return bytes
  return bytes
    .replace(lineBreak, '\n')
    .replace(/\\(?:(\d{1,3})|(.))/gs, (_, code: string | undefined, letter: string) =>
      code === undefined ? (escapes[letter] ?? letter) : String.fromCharCode(Number(code) % 256),
    )
}

export function stringValue(literal: string): string {
  if (!literal.startsWith('[')) return unescaped(literal.slice(1, -1))
  const bracket = literal.indexOf('[', 1) + 1
  return toBytes(literal.slice(bracket, -bracket).replace(lineBreak, '\n').replace(/^\n/, ''))
}

/** gopher-lua drops one leading zero, so `0644` is decimal and `0010` is octal. */
export const numberText = (literal: string): string => literal.replace(/^0(?=\d)/, '')

export const numberValue = (literal: string): number => parseNumber(numberText(literal)) ?? Number.NaN
