import { CelError, intOrOverflow, type Result, uintOrOverflow, utf8 } from '../runtime/values.ts'
import { ESCAPE, type Token } from './tokens.ts'

function readNumber(text: string, isNegative: boolean): Result {
  const digits = text.replace(/u$/i, '')
  if (!digits.startsWith('0x') && /[.e]/i.test(digits)) {
    const value = Number(digits)
    return Number.isFinite(value) ? (isNegative ? -value : value) : new CelError('invalid double literal')
  }
  const isUnsigned = /u$/i.test(text)
  const whole = isNegative ? -BigInt(digits) : BigInt(digits)
  const value = isUnsigned ? uintOrOverflow(whole) : intOrOverflow(whole)
  return value instanceof CelError ? new CelError(`invalid ${isUnsigned ? 'uint' : 'int'} literal`) : value
}

const ESCAPES = new RegExp(ESCAPE, 'gu')
const CONTROLS: Record<string, number> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13 }

function codeOf(sequence: string): number {
  if (sequence.length === 2) return CONTROLS[sequence.charAt(1)] ?? sequence.charCodeAt(1)
  return /^.\d/.test(sequence) ? Number(`0o${sequence.slice(1)}`) : Number(`0x${sequence.slice(2)}`)
}

function readString(written: string): Result {
  const [, bytes, raw, , body = ''] =
    /^(b?)(r?)("""|'''|"|')(.*)\3$/is.exec(written.replace(/\r\n?/g, '\n')) ?? []
  if (raw) return bytes ? utf8(body) : body
  let isValid = true
  // Bytes are read as a text of one character for each.
  const text = bytes ? Array.from(utf8(body), (byte) => String.fromCharCode(byte)).join('') : body
  const value = text.replace(ESCAPES, (sequence) => {
    const code = codeOf(sequence)
    isValid &&= bytes ? !/^.u/i.test(sequence) : code < 0xd800 || (code > 0xdfff && code <= 0x10ffff)
    return isValid ? String.fromCodePoint(code) : ''
  })
  if (!isValid) return new CelError(bytes ? 'unable to unescape string' : 'invalid unicode code point')
  return bytes ? Uint8Array.from(value, (character) => character.charCodeAt(0)) : value
}

export function readLiteral({ kind, text }: Token, isNegative: boolean): Result {
  if (kind === 'number') return readNumber(text, isNegative)
  if (kind === 'string') return readString(text)
  return text === 'null' ? null : text === 'true'
}
