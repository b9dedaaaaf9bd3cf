// OpenAPI's string formats, as kube-openapi's `strfmt` package reads them.
import { parseDuration, parseTime, type Time, UNITS } from './time.ts'

export const isDate = (text: string): boolean => !('error' in parseTime(text, 'date'))

export function isDateTime(text: string): boolean {
  const [date = '', clock = ''] = text.toLowerCase().split('t')
  return isDate(date) && /^(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:[^\n]\d+)?(?:z|[+-]\d\d:\d\d)$/u.test(clock)
}

/** Stricter than `isDateTime` about case, and looser about a missing zone. */
export function parseDateTime(text: string): Time | { error: string } {
  if (text === '') return { nanos: 0n, offset: 0 }
  const time = parseTime(text, 'rfc3339')
  return 'error' in time ? parseTime(text, 'local') : time
}

const SPELLED_UNITS: [RegExp, bigint][] = [
  [/^(?:ns$|nano)/i, UNITS.ns],
  [/^(?:[uµ]s$|micro)/i, UNITS.us],
  [/^(?:ms$|milli)/i, UNITS.ms],
  [/^(?:s$|sec)/i, UNITS.s],
  [/^(?:m$|min)/i, UNITS.m],
  [/^(?:hr?$|hour)/i, UNITS.h],
  [/^(?:d$|day)/i, 24n * UNITS.h],
  [/^(?:wk?$|week)/i, 168n * UNITS.h],
]

/** Go's duration syntax, or else any text with amounts such as `3 days` in it. In nanoseconds. */
export function parseLooseDuration(text: string): bigint | undefined {
  const exact = parseDuration(text)
  if (exact !== undefined) return exact
  let total: bigint | undefined
  for (const [, digits = '', name = ''] of text.matchAll(/(?<!\d)(\d+)[ \t\n\f\r]*([A-Za-zµ]+)/g)) {
    const amount = BigInt(digits)
    if (amount >= 2n ** 63n) return undefined
    const unit = SPELLED_UNITS.find(([spelling]) => spelling.test(name))?.[1]
    if (unit) total = BigInt.asIntN(64, (total ?? 0n) + amount * unit)
  }
  return total
}

export const isDuration = (text: string): boolean => parseLooseDuration(text) !== undefined

export const isUuid = (text: string): boolean => /^[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}$/i.test(text)

export const isBase64 = (text: string): boolean => text.length % 4 === 0 && /^[A-Za-z\d+/]+={0,2}$/.test(text)

/** Decoding uses the URL alphabet although `isBase64` demands the standard one, so `+` and `/` fail here. */
export function decodeBase64(text: string): Uint8Array | { error: string } {
  const stranger = text.search(/[^\w=-]/)
  const isWhole = text.length % 4 === 0 && /^[\w-]*={0,2}$/.test(text)
  if (!isWhole) {
    const at = stranger >= 0 ? stranger : text.length - (text.length % 4)
    return { error: `illegal base64 data at input byte ${at}` }
  }
  return Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (byte) => byte.charCodeAt(0))
}
