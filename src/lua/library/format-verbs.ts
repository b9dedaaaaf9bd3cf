import { characters, multibyte, toBytes, toText } from '../bytes.ts'
import { scanned, spend } from '../meter.ts'

/** One `%` directive of Go's fmt. */
export interface Directive {
  flags: string
  width: number
  precision?: number
  verb: string
}

/** Enough of a text's bytes to hold its first `count` characters. */
const firstCharacters = (text: string, count: number): string[] =>
  characters(scanned(text.slice(0, 4 * count))).slice(0, count)

export function pad(
  text: string,
  { flags, width }: Directive,
  filler = flags.includes('0') ? '0' : ' ',
): string {
  if (width === 0) return text
  const missing = width - firstCharacters(text, width).length
  return flags.includes('-') ? text + ' '.repeat(missing) : filler.repeat(missing) + text
}

export const signOf = (negative: boolean, flags: string): string =>
  negative ? '-' : flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : ''

export const padsWithZeros = (flags: string): boolean => flags.includes('0') && !flags.includes('-')

const bases: Record<string, [radix: number, prefix: string]> = {
  d: [10, ''],
  v: [10, ''],
  b: [2, '0b'],
  o: [8, '0'],
  O: [8, '0o'],
  x: [16, '0x'],
  X: [16, '0x'],
}

export function formatInteger(value: number, directive: Directive): string {
  const { verb, flags, width, precision } = directive
  if (verb === 'c')
    return pad(toBytes(value >= 0 && value <= 0x10ffff ? String.fromCodePoint(value) : '\ufffd'), directive)
  if (verb === 'U')
    return pad(
      `U+${BigInt.asUintN(64, BigInt(value)).toString(16).toUpperCase().padStart(4, '0')}`,
      directive,
      ' ',
    )
  const base = bases[verb]
  if (!base) return `%!${verb}(int64=${formatInteger(value, { ...directive, verb: 'd' })})`
  if (value === 0 && precision === 0) return ' '.repeat(width)
  const sign = signOf(value < 0, verb === 'v' ? flags.replaceAll('+', '') : flags)
  const leastDigits = precision ?? (padsWithZeros(flags) ? width - sign.length : 0)
  const digits = BigInt(Math.abs(value)).toString(base[0]).padStart(leastDigits, '0')
  const prefixed = verb === 'O' || (flags.includes('#') && !(verb === 'o' && digits.startsWith('0')))
  const text = sign + (prefixed ? base[1] : '') + digits
  return pad(verb === 'X' ? text.toUpperCase() : text, directive, ' ')
}

const hex = (code: number, width: number): string => code.toString(16).padStart(width, '0')
const shortEscapes = new Map(
  [...'\x07\b\f\n\r\t\v"\\'].map((character, i) => [character, `\\${'abfnrtv"\\'[i]}`]),
)
const needsCare = new RegExp(`${multibyte.source}|[^ !#-[\\]-~]`, 'g')

/** Go's strconv.Quote. */
function quote(text: string, asciiOnly: boolean): string {
  const body = scanned(text).replace(needsCare, (bytes) => {
    spend(1)
    if (bytes.length === 1) return shortEscapes.get(bytes) ?? `\\x${hex(bytes.charCodeAt(0), 2)}`
    const character = toText(bytes)
    if (!asciiOnly && /[\p{L}\p{M}\p{N}\p{P}\p{S}]/u.test(character)) return bytes
    const code = character.codePointAt(0) ?? 0
    return code > 0xffff ? `\\U${hex(code, 8)}` : `\\u${hex(code, 4)}`
  })
  return `"${body}"`
}

function hexOfBytes(text: string, { flags, verb, precision }: Directive): string {
  const prefix = flags.includes('#') && text !== '' ? '0x' : ''
  const spaced = flags.includes(' ')
  let digits = ''
  for (const byte of scanned(text.slice(0, precision))) {
    spend(1)
    digits += (digits === '' ? prefix : spaced ? ` ${prefix}` : '') + hex(byte.charCodeAt(0), 2)
  }
  return verb === 'X' ? digits.toUpperCase() : digits
}

export function formatString(whole: string, directive: Directive): string {
  const { verb, flags, precision } = directive
  if (verb === 'x' || verb === 'X') return pad(hexOfBytes(whole, directive), directive)
  const text = precision === undefined ? whole : firstCharacters(whole, precision).join('')
  if (verb === 'q' || (verb === 'v' && flags.includes('#')))
    return pad(quote(text, verb === 'q' && flags.includes('+')), directive)
  return verb === 's' || verb === 'v' ? pad(text, directive) : `%!${verb}(string=${pad(text, directive)})`
}
