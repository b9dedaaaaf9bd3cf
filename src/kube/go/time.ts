import { goQuote } from '../go-text.ts'

export const SECOND = 1_000_000_000n

export const UNITS = {
  ns: 1n,
  us: 1000n,
  ms: 1_000_000n,
  s: SECOND,
  m: 60n * SECOND,
  h: 3600n * SECOND,
}

const DURATION = /^[-+]?(?:0|(?:(?:\d+(?:\.\d*)?|\.\d+)(?:ns|[uµμ]s|ms|s|m|h))+)$/

/** Go's `time.ParseDuration`, in nanoseconds. */
export function parseDuration(text: string): bigint | undefined {
  if (!DURATION.test(text)) return undefined
  let total = 0n
  for (const [, whole = '', fraction = '', name = ''] of text.matchAll(/(?=[\d.])(\d*)\.?(\d*)([^\d.]*)/g)) {
    const unit = UNITS[(name.replace(/[µμ]/, 'u') || 's') as keyof typeof UNITS]
    const digits = fraction.slice(0, 18)
    total += BigInt(whole) * unit + BigInt(Math.trunc(Number(digits) * (Number(unit) / 10 ** digits.length)))
  }
  if (text.startsWith('-')) total = -total
  return BigInt.asIntN(64, total) === total ? total : undefined
}

/** An instant in nanoseconds since 1970, and the offset it was written in, in seconds east of UTC. */
export interface Time {
  nanos: bigint
  offset: number
}

interface LayoutPart {
  layout: string
  pattern: RegExp
  field?: { name: string; least: number; most: number }
}

const part = (layout: string, pattern: RegExp, name?: string, least = 0, most = 59): LayoutPart => ({
  layout,
  pattern,
  field: name ? { name, least, most } : undefined,
})

const DATE = [
  part('2006', /^\d{4}/, 'year', 0, 9999),
  part('-', /^-/),
  part('01', /^\d\d/, 'month', 1, 12),
  part('-', /^-/),
  part('02', /^\d\d/, 'day', 0, 99),
]
const LOCAL = [
  ...DATE,
  part('T', /^T/),
  part('15', /^\d\d?/, 'hour', 0, 23),
  part(':', /^:/),
  part('04', /^\d\d/, 'minute'),
  part(':', /^:/),
  part('05', /^\d\d(?:[.,]\d+)?/, 'second'),
]
const LAYOUTS = {
  date: DATE,
  local: LOCAL,
  rfc3339: [...LOCAL, part('Z07:00', /^(?:Z|[-+](?:[01]\d|2[0-4]):(?:[0-5]\d|60))/)],
}

/** Reads `+05:30` or `-08:00` as seconds east of UTC. */
export function offsetSeconds(zone: string): number {
  const [hours = 0, minutes = 0] = zone.split(':').map(Number)
  return (hours * 60 + (zone.startsWith('-') ? -minutes : minutes)) * 60
}

/** Go's `time.Parse` for the three layouts that Kubernetes uses. */
export function parseTime(text: string, layoutName: keyof typeof LAYOUTS): Time | { error: string } {
  const parts = LAYOUTS[layoutName]
  const failure = (detail: string) => ({ error: `parsing time ${goQuote(text)}${detail}` })
  const fields: number[] = []
  let rest = text
  let last = ''
  for (const { layout, pattern, field } of parts) {
    last = pattern.exec(rest)?.[0] ?? ''
    if (!last) {
      const whole = parts.map((each) => each.layout).join('')
      return failure(` as "${whole}": cannot parse ${goQuote(rest)} as "${layout}"`)
    }
    rest = rest.slice(last.length)
    if (!field) continue
    const value = Number.parseInt(last, 10)
    if (value < field.least || value > field.most) return failure(`: ${field.name} out of range`)
    fields.push(value)
  }
  if (rest) return failure(`: extra text: ${goQuote(rest)}`)

  const [year = 0, month = 1, day = 1, hour = 0, minute = 0, second = 0] = fields
  const date = new Date(0)
  date.setUTCFullYear(year, month - 1, day)
  if (date.getUTCDate() !== day) return failure(': day out of range')
  const offset = last.includes(':') ? offsetSeconds(last) : 0
  const seconds = date.getTime() / 1000 + hour * 3600 + minute * 60 + second - offset
  const fraction = /[.,](\d{1,9})/.exec(text)?.[1] ?? ''
  return { nanos: BigInt(seconds) * SECOND + BigInt(fraction.padEnd(9, '0')), offset }
}

/** The nanoseconds past the second, which are never negative. */
const nanosOfSecond = (nanos: bigint): bigint => ((nanos % SECOND) + SECOND) % SECOND

export const unixSeconds = (nanos: bigint): bigint => (nanos - nanosOfSecond(nanos)) / SECOND

/** A Date whose UTC fields are what a clock at that offset shows. */
export const wallClock = ({ nanos, offset }: Time): Date =>
  new Date((Number(unixSeconds(nanos)) + offset) * 1000 + Number(nanosOfSecond(nanos) / UNITS.ms))

/** Go's RFC3339Nano layout. */
export function formatTime(time: Time): string {
  const clock = wallClock(time).toISOString().slice(0, -5)
  const fraction = `.${String(nanosOfSecond(time.nanos)).padStart(9, '0')}`.replace(/\.?0*$/, '')
  if (time.offset === 0) return `${clock}${fraction}Z`
  const minutes = Math.abs(time.offset) / 60
  const zone = [Math.floor(minutes / 60), minutes % 60].map((n) => String(n).padStart(2, '0')).join(':')
  return `${clock}${fraction}${time.offset < 0 ? '-' : '+'}${zone}`
}
