// Go's `strconv` for doubles.

const special = (value: number): string => (Number.isNaN(value) ? 'NaN' : value > 0 ? '+Inf' : '-Inf')
const signOf = (value: number): string => (value < 0 || Object.is(value, -0) ? '-' : '')

const PLAIN: Intl.NumberFormatOptions = { useGrouping: false, maximumSignificantDigits: 21 }

/** `%f` with as many digits as it takes to read the same number back. */
export const formatPlain = (value: number): string =>
  Number.isFinite(value) ? value.toLocaleString('en-US', PLAIN) : special(value)

/** `%e`. Without a precision, as many digits as it takes. */
export const formatExponent = (value: number, precision?: number): string =>
  Number.isFinite(value)
    ? signOf(value) +
      Math.abs(value)
        .toExponential(precision)
        .replace(/(?<=e[-+])\d$/, '0$&')
    : special(value)

/** `%g`, which is also `%v`. */
export function formatShortest(value: number): string {
  const size = Math.abs(value)
  return size !== 0 && (size < 1e-4 || size >= 1e6) ? formatExponent(value) : formatPlain(value)
}

/** `%.<precision>f`: the exact binary value, with a tie going to the even digit. */
export function formatFixed(value: number, precision: number): string {
  if (!Number.isFinite(value)) return special(value)
  let [scaled, halvings] = [Math.abs(value), 0n]
  for (; !Number.isInteger(scaled); halvings++) scaled *= 2
  const exact = BigInt(scaled) * 10n ** BigInt(precision)
  const whole = exact >> halvings
  const excess = 2n * (exact - (whole << halvings)) - (1n << halvings)
  const digits = String(excess > 0n || (excess === 0n && whole % 2n === 1n) ? whole + 1n : whole).padStart(
    precision + 1,
    '0',
  )
  return (
    signOf(value) + (precision === 0 ? digits : `${digits.slice(0, -precision)}.${digits.slice(-precision)}`)
  )
}

/** `strconv.ParseFloat`. A number too large for a double is refused. */
export function parseDouble(text: string): number | undefined {
  if (/^nan$/i.test(text)) return Number.NaN
  const sign = text.startsWith('-') ? -1 : 1
  if (/^[-+]?inf(?:inity)?$/i.test(text)) return sign * Number.POSITIVE_INFINITY
  const [isHex, whole, fraction = '', power] =
    /^[-+]?0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([-+]?\d+)$/i.exec(text) ?? []
  if (!isHex && !/^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i.test(text)) return undefined
  const value = isHex
    ? sign * Number(`0x${whole}${fraction}`) * 2 ** (Number(power) - 4 * fraction.length)
    : Number(text)
  return Number.isFinite(value) ? value : undefined
}
