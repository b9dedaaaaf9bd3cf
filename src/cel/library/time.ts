import { offsetSeconds, UNITS, wallClock } from '../../kube/go/time.ts'
import { goQuote } from '../../kube/go-text.ts'
import { type Definition, define } from '../overloads.ts'
import { NotChecked } from '../problems.ts'
import { work } from '../runtime/meter.ts'
import type { Duration, Timestamp } from '../runtime/time-values.ts'
import { CelError } from '../runtime/values.ts'

const DAY_MILLISECONDS = 86_400_000

const CLOCK_FIELDS: Record<string, (clock: Date) => number> = {
  getFullYear: (clock) => clock.getUTCFullYear(),
  getMonth: (clock) => clock.getUTCMonth(),
  getDayOfYear: (clock) => (clock.getTime() - new Date(clock).setUTCMonth(0, 1)) / DAY_MILLISECONDS,
  getDayOfMonth: (clock) => clock.getUTCDate() - 1,
  getDate: (clock) => clock.getUTCDate(),
  getDayOfWeek: (clock) => clock.getUTCDay(),
  getHours: (clock) => clock.getUTCHours(),
  getMinutes: (clock) => clock.getUTCMinutes(),
  getSeconds: (clock) => clock.getUTCSeconds(),
  getMilliseconds: (clock) => clock.getUTCMilliseconds(),
}

const DURATION_UNITS = {
  getHours: UNITS.h,
  getMinutes: UNITS.m,
  getSeconds: UNITS.s,
  getMilliseconds: UNITS.ms,
}

function namedZoneOffset(timeZone: string, { nanos }: Timestamp): number | CelError {
  if (timeZone === '' || timeZone === 'UTC') return 0
  if (timeZone === 'Local') throw new NotChecked("it depends on the server's own time zone")
  const unknown = new CelError(`unknown time zone ${timeZone}`)
  // Intl ignores case and takes offsets; the server looks for a file of that very name.
  if (!/^[A-Z][^/]*(?:\/[A-Z][^/]*)*$/.test(timeZone)) return unknown
  work(1000)
  try {
    const format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' })
    const [, hoursAndMinutes = '0:0', seconds = '0'] =
      /GMT([-+]\d+:\d+)(?::(\d+))?/.exec(format.format(wallClock({ nanos, offset: 0 }))) ?? []
    return offsetSeconds(hoursAndMinutes) + (hoursAndMinutes.startsWith('-') ? -1 : 1) * Number(seconds)
  } catch {
    return unknown
  }
}

function zoneOffset(zone: string, time: Timestamp): number | CelError {
  const colon = zone.indexOf(':')
  if (colon < 0) return namedZoneOffset(zone, time)
  const bad = [zone.slice(0, colon), zone.slice(colon + 1)].find((part) => !/^[-+]?\d+$/.test(part))
  return bad === undefined
    ? offsetSeconds(zone)
    : new CelError(`strconv.Atoi: parsing ${goQuote(bad)}: invalid syntax`)
}

export const time = (): Definition[] => [
  ...Object.entries(CLOCK_FIELDS).map(([name, read]) =>
    define(
      [`timestamp.${name}(): int`, `timestamp.${name}(string): int`],
      (timestamp: Timestamp, zone: string = 'UTC') => {
        const offset = zoneOffset(zone, timestamp)
        return offset instanceof CelError
          ? offset
          : BigInt(read(wallClock({ nanos: timestamp.nanos, offset })))
      },
    ),
  ),
  ...Object.entries(DURATION_UNITS).map(([name, unit]) =>
    define(`duration.${name}(): int`, ({ nanos }: Duration) => nanos / unit),
  ),
]
