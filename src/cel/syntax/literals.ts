import { ParseError, parse } from '@marcbachmann/cel-js'
import { CelError, intOrOverflow, type Result, uintOrOverflow, utf8, type Value } from '../runtime/values.ts'
import type { Token } from './tokens.ts'

function readNumber(text: string): Result {
  const digits = text.replace(/^- *|u$/gi, '')
  const isNegative = text.startsWith('-')
  if (!digits.startsWith('0x') && /[.e]/i.test(digits)) {
    const value = Number(digits)
    return Number.isFinite(value) ? (isNegative ? -value : value) : new CelError('invalid double literal')
  }
  const isUnsigned = /u$/i.test(text)
  const whole = isNegative ? -BigInt(digits) : BigInt(digits)
  const value = isUnsigned ? uintOrOverflow(whole) : intOrOverflow(whole)
  return value instanceof CelError ? new CelError(`invalid ${isUnsigned ? 'uint' : 'int'} literal`) : value
}

const asByteEscapes = (text: string): string =>
  [...utf8(text)].map((byte) => `\\x${byte.toString(16)}`).join('')

function readString(written: string): Result {
  const text = written.replace(/\r\n?/g, '\n')
  const isBytes = /^b/i.test(text)
  const [, , raw] = /^b?r("""|'''|"|')(.*)\1$/is.exec(text) ?? []
  if (raw !== undefined) return isBytes ? utf8(raw) : raw
  try {
    // In bytes the library would keep only the low byte of a character.
    return parse(isBytes ? text.replace(/\P{ASCII}+/gu, asByteEscapes) : text).ast.args as Value
  } catch (error) {
    if (!(error instanceof ParseError)) throw error
    return new CelError(isBytes ? 'unable to unescape string' : 'invalid unicode code point')
  }
}

export function readLiteral({ kind, text }: Token): Result {
  if (kind === 'number') return readNumber(text)
  if (kind === 'string') return readString(text)
  return text === 'null' ? null : text === 'true'
}
