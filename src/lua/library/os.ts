import type { Library } from '../arguments.ts'
import { allocateString } from '../meter.ts'
import { toInteger } from '../numbers.ts'
import { tableOf } from '../values.ts'

const weekdays = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ')
const months = 'January February March April May June July August September October November December'.split(
  ' ',
)

/** The calendar repeats every 400 years, which takes it beyond the range of `Date`. */
const cycle = { years: 400, seconds: 146097 * 86400 }

type Moment = Record<'year' | 'month' | 'day' | 'hour' | 'min' | 'sec' | 'wday', number>

function momentAt(seconds: number): Moment {
  const cycles = Math.floor(seconds / cycle.seconds)
  const date = new Date((seconds - cycles * cycle.seconds) * 1000)
  return {
    year: date.getUTCFullYear() + cycles * cycle.years,
    month: date.getUTCMonth() + 1,
    day: date.getUTCDate(),
    hour: date.getUTCHours(),
    min: date.getUTCMinutes(),
    sec: date.getUTCSeconds(),
    wday: date.getUTCDay() + 1,
  }
}

const padded = (value: number, width = 2): string =>
  (value < 0 ? '-' : '') + String(Math.abs(value)).padStart(width, '0')

const conversions: Record<string, (moment: Moment) => string | undefined> = {
  // Karmada's layout for the short weekday is misspelt, so Go prints it as it is.
  a: () => 'mon',
  A: ({ wday }) => weekdays[wday - 1],
  b: ({ month }) => months[month - 1]?.slice(0, 3),
  B: ({ month }) => months[month - 1],
  c: (moment) => formatTime('%d %b %y %H:%M %Z', moment),
  d: ({ day }) => padded(day),
  F: (moment) => formatTime('%Y-%m-%d', moment),
  H: ({ hour }) => padded(hour),
  I: ({ hour }) => padded(hour % 12 || 12),
  m: ({ month }) => padded(month),
  M: ({ min }) => padded(min),
  p: ({ hour }) => (hour < 12 ? 'AM' : 'PM'),
  P: ({ hour }) => (hour < 12 ? 'am' : 'pm'),
  S: ({ sec }) => padded(sec),
  w: ({ wday }) => String(wday - 1),
  x: (moment) => formatTime('%H/%M/%S', moment),
  X: (moment) => formatTime('%H:%M:%S', moment),
  y: ({ year }) => padded(Math.max(year, 0) % 100),
  Y: ({ year }) => padded(year, 4),
  z: () => '+0000',
  Z: () => 'UTC',
  '%': () => '%',
}

const formatTime = (layout: string, moment: Moment): string =>
  layout.replace(/%(.)/gs, (typed, letter: string) => conversions[letter]?.(moment) ?? typed)

/** No conversion is longer than this many times its two characters. */
const maxGrowth = 10

export const os: Library = {
  date(args) {
    const layout = args.count === 0 ? '%c' : args.string(1).replace(/^!+/, '')
    const moment = momentAt(args.count < 2 ? Math.floor(args.host.now() / 1000) : args.integer(2))
    if (layout.startsWith('*t')) return [tableOf({ ...moment, yday: 0, isdst: false })]
    allocateString(layout.length * maxGrowth)
    return [formatTime(layout, moment)]
  },
  time(args) {
    if (args.count === 0) return [Math.floor(args.host.now() / 1000)]
    const fields = args.table(1)
    const field = (name: string, fallback: number): number => {
      const value = fields.get(name)
      return typeof value === 'number' ? toInteger(value) : fallback
    }
    const monthsSince2000 = (field('year', -1) - 2000) * 12 + field('month', -1) - 1
    const cycles = Math.floor(monthsSince2000 / 12 / cycle.years)
    const monthStart =
      Date.UTC(2000, monthsSince2000 - cycles * cycle.years * 12) / 1000 + cycles * cycle.seconds
    const hours = (field('day', -1) - 1) * 24 + field('hour', 12)
    return [monthStart + hours * 3600 + field('min', 0) * 60 + field('sec', 0)]
  },
}
