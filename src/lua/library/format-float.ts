import { frexp } from '../numbers.ts'
import { type Directive, pad, padsWithZeros, signOf } from './format-verbs.ts'

/** The value is 0.digits times ten to the power `point`. The digits end in no zero. */
interface Decimal {
  digits: string
  point: number
}

const zero: Decimal = { digits: '', point: 1 }

const trimmed = (digits: string, point: number): Decimal => ({ digits: digits.replace(/0+$/, ''), point })

/** Every digit of a float, which `toFixed` gives only for some sizes. */
function exact(size: number): Decimal {
  if (size === 0) return zero
  const [fraction, exponent] = frexp(size)
  const shift = exponent - 53
  const scale = shift < 0 ? 5n ** BigInt(-shift) : 2n ** BigInt(shift)
  const digits = String(BigInt(fraction * 2 ** 53) * scale)
  return trimmed(digits, digits.length + Math.min(shift, 0))
}

function shortest(size: number): Decimal {
  const [mantissa = '', exponent] = size.toExponential().split('e')
  return trimmed(mantissa.replace('.', ''), Number(exponent) + 1)
}

/** Keeps `count` digits. An exact tie goes to the even one. */
function rounded({ digits, point }: Decimal, count: number): Decimal {
  if (count >= digits.length) return { digits, point }
  if (count < 0) return zero
  const kept = BigInt(digits.slice(0, count))
  const rest = digits.slice(count)
  const result = String(kept + (rest > '5' || (rest === '5' && kept % 2n === 1n) ? 1n : 0n))
  return result === '0' ? zero : trimmed(result, point + result.length - count)
}

function plain({ digits, point }: Decimal, decimals: number): string {
  const whole = point > 0 ? digits.slice(0, point).padEnd(point, '0') : '0'
  const fraction = point > 0 ? digits.slice(point) : '0'.repeat(-point) + digits
  return decimals > 0 ? `${whole}.${fraction.padEnd(decimals, '0')}` : whole
}

function scientific({ digits, point }: Decimal, decimals: number): string {
  const exponent = String(Math.abs(point - 1)).padStart(2, '0')
  return `${plain({ digits, point: 1 }, decimals)}e${point < 1 ? '-' : '+'}${exponent}`
}

function general(size: number, precision: number | undefined): string {
  const decimal = precision === undefined ? shortest(size) : rounded(exact(size), precision || 1)
  const { digits, point } = decimal
  const usesExponent = point < -3 || point > (precision === undefined ? 6 : precision || 1)
  return usesExponent ? scientific(decimal, digits.length - 1) : plain(decimal, digits.length - point)
}

function formatSize(size: number, { verb, precision }: Directive): string {
  if ('gGv'.includes(verb)) return general(size, precision)
  const decimal = exact(size)
  const decimals = precision ?? 6
  return 'eE'.includes(verb)
    ? scientific(rounded(decimal, decimals + 1), decimals)
    : plain(rounded(decimal, decimal.point + decimals), decimals)
}

export function formatFloat(value: number, directive: Directive): string {
  const { verb, width } = directive
  if (!'eEfFgGv'.includes(verb))
    return `%!${verb}(float64=${formatFloat(value, { ...directive, verb: 'g' })})`
  const flags = verb === 'v' ? directive.flags.replaceAll('+', '') : directive.flags
  const sign = signOf(value < 0 || Object.is(value, -0), flags)
  if (!Number.isFinite(value))
    return pad(Number.isNaN(value) ? `${sign}NaN` : `${sign || '+'}Inf`, directive, ' ')
  const size = formatSize(Math.abs(value), directive).padStart(
    padsWithZeros(flags) ? width - sign.length : 0,
    '0',
  )
  return pad(sign + (verb === 'E' || verb === 'G' ? size.toUpperCase() : size), directive, ' ')
}
