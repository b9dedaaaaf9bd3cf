import type { Json } from './json.ts'

export type QuantityFormat = 'BinarySI' | 'DecimalSI' | 'DecimalExponent'

/** The amount is `digits` times ten to the `exponent`. */
export interface Quantity {
  readonly digits: bigint
  readonly exponent: number
  readonly format: QuantityFormat
  /** The spelling as parsed, where Kubernetes takes it for canonical and echoes it. */
  readonly text?: string
  /** Kubernetes holds this amount as a big decimal, and then never calls it an integer. */
  readonly wide?: boolean
}

const BAD_FORMAT =
  "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'"
const MAX_INT64 = 2n ** 63n - 1n
const NANO = -9
/** Kubernetes has no bound here, and spends minutes on the sum of 1e999999999 and 1. */
const MAX_DIGITS = 10_000
const OVER_LIMIT = { error: `a quantity may have at most ${MAX_DIGITS} digits`, isOverLimit: true }

const decimalSuffixes = ['n', 'u', 'm', '', 'k', 'M', 'G', 'T', 'P', 'E']
const binarySuffixes = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei']

const tenTo = (power: number): bigint => 10n ** BigInt(power)
const signOf = (n: bigint): -1 | 0 | 1 => (n < 0n ? -1 : n > 0n ? 1 : 0)
const fitsInt64 = (n: bigint): boolean => BigInt.asIntN(64, n) === n

export const newQuantity = (digits: bigint, format: QuantityFormat, exponent = 0): Quantity => ({
  digits,
  exponent,
  format,
})

export const zeroQuantity: Quantity = newQuantity(0n, 'DecimalSI')

/** `power` is of two for BinarySI and of ten otherwise. */
function readSuffix(suffix: string): { format: QuantityFormat; power: number } | undefined {
  const decimal = decimalSuffixes.indexOf(suffix)
  if (decimal >= 0) return { format: 'DecimalSI', power: decimal * 3 + NANO }
  const binary = binarySuffixes.indexOf(suffix)
  if (binary >= 0) return { format: 'BinarySI', power: binary * 10 }
  if (!/^[eE][-+]?0*\d{1,19}$/.test(suffix)) return undefined
  const power = BigInt(suffix.slice(1))
  return fitsInt64(power) ? { format: 'DecimalExponent', power: Number(BigInt.asIntN(32, power)) } : undefined
}

/** `isOverLimit`: the limit is Rulepad's, and Kubernetes may well read the quantity. */
export function parseQuantity(text: string): Quantity | { error: string; isOverLimit?: boolean } {
  if (text.length > MAX_DIGITS) return OVER_LIMIT
  const match = /^([-+]?)(\d*)(?:\.(\d*))?([eEinumkKMGTP]*[-+]?\d*)$/.exec(text)
  if (!text || !match) return { error: BAD_FORMAT }
  const [, sign, padded = '', fraction = '', suffixText = ''] = match
  const suffix = readSuffix(suffixText)
  if (!suffix) return { error: "unable to parse quantity's suffix" }
  const { format, power } = suffix
  if (power > MAX_DIGITS) return OVER_LIMIT

  const isBinary = format === 'BinarySI'
  const written = (padded.replace(/^0+/, '') || '0') + fraction
  const digits = (BigInt(written) << BigInt(isBinary ? power : 0)) * (sign === '-' ? -1n : 1n)
  const exponent = (isBinary ? 0 : power) - fraction.length
  const isNarrow = isBinary
    ? !fraction && written.length + (power * 3) / 10 <= 14
    : written.length <= 18 && exponent >= NANO
  if (isNarrow) {
    const echoed = isBinary ? BigInt(written) % 8n !== 0n : exponent % 3 === 0 && !/^0|000$/.test(written)
    return echoed ? { digits, exponent, format, text } : { digits, exponent, format }
  }
  if (!padded && !fraction) return { error: 'unable to parse numeric part of quantity' }
  return widen({ digits, exponent, format })
}

/** Rounds to whole nanos, and caps a binary amount at the largest 64-bit integer. */
function widen(exact: Quantity): Quantity {
  const nanos = scaledValue(exact, NANO)
  const sign = BigInt(signOf(nanos))
  const isBinary = exact.format === 'BinarySI'
  if (isBinary && nanos * sign > MAX_INT64 * tenTo(9)) {
    return { digits: MAX_INT64 * sign, exponent: 0, format: 'BinarySI', wide: true }
  }
  const format = isBinary && nanos !== 0n && nanos * sign < tenTo(9) ? 'DecimalSI' : exact.format
  return { digits: nanos, exponent: NANO, format, wide: true }
}

/** A quantity field of an API object: null is zero, numbers are accepted and text is trimmed. */
export function quantityFromJson(value: Json): Quantity | { error: string } {
  if (value === null) return zeroQuantity
  // Kubernetes trims the JSON text, where a tab or a line break is still an escape.
  const json = JSON.stringify(value)
  return parseQuantity((typeof value === 'string' ? json.slice(1, -1) : json).trim())
}

/** The amount in units of ten to the `exponent`, rounded away from zero. */
export function scaledValue(q: Quantity, exponent = 0): bigint {
  const shift = q.exponent - exponent
  if (shift >= 0) return q.digits * tenTo(shift)
  const divisor = tenTo(Math.min(-shift, 3 * MAX_DIGITS))
  return q.digits / divisor + BigInt(signOf(q.digits % divisor))
}

export function addQuantities(a: Quantity, b: Quantity): Quantity {
  const format = a.digits === 0n ? b.format : a.format
  if (!a.wide && !b.wide) {
    if (b.digits === 0n) return newQuantity(a.digits, format, a.exponent)
    if (a.digits === 0n) return newQuantity(b.digits, format, b.exponent)
  }
  const exponent = Math.min(a.exponent, b.exponent)
  const [x, y] = [scaledValue(a, exponent), scaledValue(b, exponent)]
  const sum = newQuantity(x + y, format, exponent)
  return a.wide || b.wide || ![x, y, x + y].every(fitsInt64) ? { ...sum, wide: true } : sum
}

export const subtractQuantities = (a: Quantity, b: Quantity): Quantity =>
  addQuantities(a, { ...b, digits: -b.digits })

export const quantitySign = (q: Quantity): -1 | 0 | 1 => signOf(q.digits)

export const compareQuantities = (a: Quantity, b: Quantity): -1 | 0 | 1 =>
  quantitySign(subtractQuantities(a, b))

export function asInt64(q: Quantity): bigint | undefined {
  if (q.wide || q.exponent < 0) return undefined
  const value = scaledValue(q)
  return fitsInt64(value) ? value : undefined
}

/** Multiplies two floats, as Kubernetes does, so 700m is 0.7000000000000001. */
export function approximateFloat({ digits, exponent }: Quantity): number {
  // Go builds a power of ten from two table entries, which is not always the nearest float.
  const rest = Math.abs(exponent) % 32
  const power = exponent < 0 ? 1 / Number(`1e${rest}`) : Number(`1e${exponent - rest}`) * Number(`1e${rest}`)
  return Number(digits) * power
}

function formatBinary(amount: bigint): string {
  let digits = amount
  let steps = 0
  for (; digits % 1024n === 0n; steps++) digits /= 1024n
  return `${digits}${binarySuffixes[steps] ?? ''}`
}

export function formatQuantity(q: Quantity): string {
  if (q.text !== undefined) return q.text
  if (q.digits === 0n) return '0'
  const written = String(q.digits)
  let length = written.length
  while (written[length - 1] === '0') length--
  const exponent = q.exponent + written.length - length
  if (q.format === 'BinarySI' && exponent >= 0) {
    const whole = scaledValue(q)
    if (whole <= -1024n || whole >= 1024n) return formatBinary(whole)
  }
  const power = Math.floor(exponent / 3) * 3
  const digits = written.slice(0, length) + '0'.repeat(exponent - power)
  if (q.format === 'DecimalExponent') return power === 0 ? digits : `${digits}e${power}`
  // Past the last suffix Kubernetes prints none, so 1000E comes out as 1.
  return digits + (decimalSuffixes[(power - NANO) / 3] ?? '')
}
