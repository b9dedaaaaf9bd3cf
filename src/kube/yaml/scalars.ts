import { goFloat } from '../go-text.ts'

/** A whole number is a bigint only where a float would round it and an int64 holds it. */
export type ScalarValue = null | boolean | number | bigint | string

const spellings: [ScalarValue, string][] = [
  [true, 'y Y yes Yes YES true True TRUE on On ON'],
  [false, 'n N no No NO false False FALSE off Off OFF'],
  [null, ' ~ null Null NULL'],
  [Number.NaN, '.nan .NaN .NAN'],
  [Infinity, '.inf .Inf .INF +.inf +.Inf +.INF'],
  [-Infinity, '-.inf -.Inf -.INF'],
]
const words = new Map(spellings.flatMap(([value, list]) => list.split(' ').map((word) => [word, value])))

const INTEGER = /^([-+]?)(0[xX][\da-fA-F]{1,64}|0[oO]?[0-7]{1,64}|0[bB][01]{1,64}|[1-9]\d{0,19}|0)$/
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/

/** An integer in Go's syntax, if 64 bits hold it. */
export function readInteger(text: string): bigint | undefined {
  const [, sign, digits] = INTEGER.exec(text.replaceAll('_', '')) ?? []
  if (digits === undefined) return undefined
  const value = BigInt(digits.replace(/^0(?=\d)/, '0o')) * (sign === '-' ? -1n : 1n)
  return value === BigInt.asIntN(64, value) || (!sign && value < 2n ** 64n) ? value : undefined
}

/** What unquoted text means to Kubernetes: YAML 1.1 without its timestamps and base-60 numbers. */
export function resolvePlain(text: string, exactIntegers = false): ScalarValue {
  const word = text.length <= 5 ? words.get(text) : undefined
  if (word !== undefined) return word
  if (!/^[-+.\d]/.test(text)) return text
  if (/^[1-9]\d{0,14}$/.test(text)) return Number(text)
  const integer = readInteger(text)
  if (integer !== undefined) {
    const number = Number(integer)
    return exactIntegers && !Number.isSafeInteger(number) && integer < 2n ** 63n ? integer : number
  }
  // After a leading point, an underscore counts only between digits.
  const digits = text.replace(text.startsWith('.') ? /(?<=\d)_(?=\d)/g : /_/g, '')
  // Adding zero turns -0 into 0, as the trip through JSON does.
  return FLOAT.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) + 0 : text
}

/** Kubernetes accepts `\'` in double quotes, which the YAML standard does not. */
export const withoutQuoteEscapes = (doubleQuoted: string): string =>
  doubleQuoted.replace(/\\[\\']/g, (pair) => (pair === "\\'" ? "'" : pair))

/** Go's `%g` for a 32-bit float, which is how Kubernetes turns a fractional key into text. */
export function formatFloatKey(value: number): string {
  const single = Math.fround(value)
  if (!Number.isFinite(single)) return Number.isNaN(single) ? '.nan' : single > 0 ? '.inf' : '-.inf'
  let precision = 1
  while (Math.fround(Number(single.toPrecision(precision))) !== single) precision++
  return goFloat(Number(single.toPrecision(precision)))
}
