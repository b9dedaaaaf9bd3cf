import { parseTime } from '../kube/go/time.ts'

/** Milliseconds since 1970, or undefined if the text is not RFC 3339. */
export function readTime(text: unknown): number | undefined {
  // The schema's date-time format also lets a list through, and a lower-case "t".
  if (typeof text !== 'string') return undefined
  const time = parseTime(text.toUpperCase(), 'rfc3339')
  return 'error' in time ? undefined : Number(time.nanos / 1000n) / 1000
}

/** RFC 3339 in UTC, to the second, as a hub writes times. */
export const writeTime = (time: number): string => new Date(time).toISOString().replace(/\.\d+Z$/, 'Z')
