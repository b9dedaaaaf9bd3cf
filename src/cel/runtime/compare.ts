import { compareBytes } from '../../kube/go-text.ts'
import { work, workOnText } from './meter.ts'
import { Duration, Timestamp } from './time-values.ts'
import { CelError, Composite, NO_OVERLOAD, numberOf, type Result, type Value } from './values.ts'

const order = <T>(a: T, b: T): number => (a < b ? -1 : a > b ? 1 : 0)

/** An integer is rounded to a double when it meets one. */
const orderNumbers = (a: bigint | number, b: bigint | number): number =>
  typeof a === typeof b ? order(a, b) : order(Number(a), Number(b))

function orderBytes(a: Uint8Array, b: Uint8Array): number {
  workOnText(a.length)
  const differs = a.findIndex((byte, i) => byte !== b[i])
  return differs < 0 ? order(a.length, b.length) : order(a[differs] ?? -1, b[differs] ?? -1)
}

export function equals(a: Result, b: Result): boolean | CelError {
  work(a instanceof Composite ? 4 : 1)
  if (a instanceof CelError) return a
  if (b instanceof CelError) return b
  if (typeof a === 'string') {
    if (typeof b === 'string' && a.length === b.length) workOnText(a.length)
    return a === b
  }
  if (a === null || b === null || typeof a === 'boolean') return a === b
  if (a instanceof Composite) return a.equals(b)
  return compare(a, b) === 0
}

export const isOrdered = (value: Result): boolean =>
  value instanceof Composite
    ? value instanceof Duration || value instanceof Timestamp
    : value !== null && !(value instanceof CelError)

/** Negative, zero or positive. */
export function compare(a: Value, b: Value): number | CelError {
  if (typeof a === 'bigint' && typeof b === 'bigint') return order(a, b)
  if (typeof a === 'string' && typeof b === 'string') {
    workOnText(Math.min(a.length, b.length))
    return compareBytes(a, b)
  }
  const [x, y] = [numberOf(a), numberOf(b)]
  if (x !== undefined && y !== undefined) {
    return Number.isNaN(x) || Number.isNaN(y)
      ? new CelError('NaN values cannot be ordered')
      : orderNumbers(x, y)
  }
  if (typeof a === 'boolean' && typeof b === 'boolean') return order(a, b)
  if (a instanceof Uint8Array && b instanceof Uint8Array) return orderBytes(a, b)
  if (a instanceof Duration && b instanceof Duration) return order(a.nanos, b.nanos)
  if (a instanceof Timestamp && b instanceof Timestamp) return order(a.nanos, b.nanos)
  return NO_OVERLOAD
}
