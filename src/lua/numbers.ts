const int64Limit = 2 ** 63

/** Go's `int64(x)` on amd64: NaN and values out of range become the lowest integer. */
export const toInteger = (value: number): number =>
  Math.abs(value) < int64Limit ? Math.trunc(value) + 0 : -int64Limit

export const isInteger = (value: number): boolean => toInteger(value) === value

export function formatNumber(value: number): string {
  if (Number.isSafeInteger(value)) return String(value)
  if (isInteger(value)) return String(BigInt(value))
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'NaN' : value > 0 ? '+Inf' : '-Inf'
  const size = Math.abs(value)
  return size >= 1e-4 && size < 1e6 ? String(value) : value.toExponential().replace(/e([+-])(\d)$/, 'e$10$2')
}

/** Go's `strconv.ParseInt` with 64 bits. Base 0 reads the base from a prefix and allows underscores. */
export function parseInteger(text: string, base: number): number | undefined {
  let digits = text.replace(/^[+-]/, '').toLowerCase()
  let radix = base
  if (base === 0) {
    if (/^_|__|_$/.test(digits)) return undefined
    const prefix = /^0[box]?(?=.)/.exec(digits)?.[0] ?? ''
    radix = { '0b': 2, '0o': 8, '0': 8, '0x': 16 }[prefix] ?? 10
    digits = digits.slice(prefix.length).replaceAll('_', '')
  }
  if (radix < 2 || radix > 36 || !/^[0-9a-z]+$/.test(digits)) return undefined
  const negative = text.startsWith('-')
  const largest = 2n ** 63n - (negative ? 0n : 1n)
  let total = 0n
  for (const digit of digits.replace(/^0+/, '')) {
    const value = Number.parseInt(digit, 36)
    total = total * BigInt(radix) + BigInt(value)
    if (value >= radix || total > largest) return undefined
  }
  return Number(negative ? -total : total)
}

/** Go's `strconv.ParseFloat`, which refuses a value too large for a float. */
export function parseDecimal(text: string): number | undefined {
  if (/^[+-]?inf(inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity
  if (/^nan$/i.test(text)) return Number.NaN
  const plain = text.replace(/(?<=\d)_(?=\d)/g, '')
  const value = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : parseHexFloat(plain)
  return Number.isFinite(value) ? value : undefined
}

function parseHexFloat(text: string): number {
  const [, sign, whole, fraction = '', exponent] =
    /^([+-]?)0x([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)$/i.exec(text) ?? []
  return Number.parseInt(`${sign}${whole}${fraction}`, 16) * 2 ** (Number(exponent) - 4 * fraction.length)
}

export function trimBlanks(text: string): string {
  let start = 0
  let end = text.length
  while (start < end && ' \t\n'.includes(text.charAt(start))) start++
  while (start < end && ' \t\n'.includes(text.charAt(end - 1))) end--
  return text.slice(start, end)
}

/** How literals are read, and strings in arithmetic. `tonumber` has rules of its own. */
export function parseNumber(text: string): number | undefined {
  if (/^(0|[1-9]\d{0,14})$/.test(text)) return Number(text)
  const trimmed = trimBlanks(text)
  return parseInteger(trimmed, 0) ?? parseDecimal(trimmed)
}

export function modulo(dividend: number, divisor: number): number {
  const rest = dividend % divisor
  return (divisor > 0 && rest < 0) || (divisor < 0 && rest > 0) ? rest + divisor : rest
}

/** Before 1.1, gopher-lua added the divisor whenever either side was negative. */
export const olderModulo = (dividend: number, divisor: number): number =>
  (dividend % divisor) + (dividend < 0 || divisor < 0 ? divisor : 0)

/** Splits a number into a fraction of size 0.5 up to 1, and a power of two. */
export function frexp(value: number): [fraction: number, exponent: number] {
  if (value === 0 || !Number.isFinite(value)) return [value, 0]
  let exponent = Math.floor(Math.log2(Math.abs(value))) + 1
  if (Math.abs(ldexp(value, -exponent)) < 0.5) exponent--
  return [ldexp(value, -exponent), exponent]
}

export function ldexp(fraction: number, exponent: number): number {
  // In three steps, since 2 ** exponent can overflow where the product does not.
  const bounded = Math.max(-3000, Math.min(exponent, 3000))
  const third = Math.trunc(bounded / 3)
  return fraction * 2 ** third * 2 ** third * 2 ** (bounded - 2 * third)
}

/** Go raises to a power by repeated squaring, which rounds differently from JavaScript's `**`. */
export function power(base: number, exponent: number): number {
  if (base === 1 || (base === -1 && Math.abs(exponent) === Infinity)) return 1
  if (base === 0 || !Number.isFinite(base) || !(Math.abs(exponent) < 2 ** 31)) return base ** exponent
  if (Math.abs(exponent) === 0.5) return exponent > 0 ? Math.sqrt(base) : 1 / Math.sqrt(base)
  let whole = Math.trunc(Math.abs(exponent))
  let part = Math.abs(exponent) - whole
  if (part > 0.5) [whole, part] = [whole + 1, part - 1]
  let result = part === 0 ? 1 : Math.exp(part * Math.log(base))
  let resultScale = 0
  for (let [square, scale] = frexp(base); whole > 0; whole = Math.floor(whole / 2)) {
    if (whole % 2 === 1) [result, resultScale] = [result * square, resultScale + scale]
    ;[square, scale] = [square * square, scale * 2]
    if (square < 0.5) [square, scale] = [square * 2, scale - 1]
  }
  return exponent < 0 ? ldexp(1 / result, -resultScale) : ldexp(result, resultScale)
}
