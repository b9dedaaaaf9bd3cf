import { type Definition, unguarded } from '../overloads.ts'
import { ListValue } from '../runtime/collections.ts'
import { workOnText } from '../runtime/meter.ts'
import { Duration, durationOrOverflow, Timestamp, timestampOrOverflow } from '../runtime/time-values.ts'
import {
  CelError,
  INT_OVERFLOW,
  intOrOverflow,
  NO_OVERLOAD,
  numberOf,
  type Result,
  uintOrOverflow,
  type Value,
} from '../runtime/values.ts'

export const NUMBERS = ['double', 'int', 'uint']

const isTime = (value: Value): boolean => value instanceof Duration || value instanceof Timestamp

/** The error names the function when its first operand has no such operation at all, except on strings and times. */
export const lacks = (name: string, value: Value): CelError =>
  typeof value === 'string' || isTime(value) ? NO_OVERLOAD : new CelError(`no such overload: ${name}`)

function onNumbers(
  name: string,
  onIntegers: (a: bigint, b: bigint) => bigint | CelError,
  onDoubles?: (a: number, b: number) => number,
): (a: Value, b: Value) => Result {
  return (a, b) => {
    if (typeof a === 'number' && onDoubles) return typeof b === 'number' ? onDoubles(a, b) : NO_OVERLOAD
    const [x, y] = [numberOf(a), numberOf(b)]
    if (typeof x !== 'bigint') return lacks(name, a)
    if (typeof y !== 'bigint' || typeof a !== typeof b) return NO_OVERLOAD
    const result = onIntegers(x, y)
    if (result instanceof CelError) return result
    return typeof a === 'bigint' ? intOrOverflow(result) : uintOrOverflow(result)
  }
}

const addNumbers = onNumbers(
  '_+_',
  (a, b) => a + b,
  (a, b) => a + b,
)
const subtractNumbers = onNumbers(
  '_-_',
  (a, b) => a - b,
  (a, b) => a - b,
)
const multiply = onNumbers(
  '_*_',
  (a, b) => a * b,
  (a, b) => a * b,
)
const divide = onNumbers(
  '_/_',
  (a, b) => (b === 0n ? new CelError('division by zero') : a / b),
  (a, b) => a / b,
)
const remainder = onNumbers('_%_', (a, b) => {
  if (b === 0n) return new CelError('modulus by zero')
  return b === -1n && a === -(2n ** 63n) ? INT_OVERFLOW : a % b
})

const shifted = (time: Timestamp, nanos: bigint): Result =>
  timestampOrOverflow({ nanos: time.nanos + nanos, offset: time.offset })

function joinBytes(a: Uint8Array, b: Uint8Array): Uint8Array {
  workOnText(a.length + b.length)
  const joined = new Uint8Array(a.length + b.length)
  joined.set(a)
  joined.set(b, a.length)
  return joined
}

export function add(a: Value, b: Value): Result {
  if (typeof a === 'string' && typeof b === 'string') {
    workOnText(a.length + b.length)
    return a + b
  }
  if (a instanceof ListValue) return b instanceof ListValue ? a.concat(b) : NO_OVERLOAD
  if (a instanceof Uint8Array) return b instanceof Uint8Array ? joinBytes(a, b) : NO_OVERLOAD
  if (a instanceof Duration && b instanceof Duration) return durationOrOverflow(a.nanos + b.nanos)
  if (a instanceof Duration && b instanceof Timestamp) return shifted(b, a.nanos)
  if (a instanceof Timestamp && b instanceof Duration) return shifted(a, b.nanos)
  return addNumbers(a, b)
}

function subtract(a: Value, b: Value): Result {
  if (a instanceof Duration && b instanceof Duration) return durationOrOverflow(a.nanos - b.nanos)
  if (a instanceof Timestamp && b instanceof Timestamp) return durationOrOverflow(a.nanos - b.nanos)
  if (a instanceof Timestamp && b instanceof Duration) return shifted(a, -b.nanos)
  return subtractNumbers(a, b)
}

function negate(value: Value): Result {
  if (typeof value === 'number') return -value
  if (typeof value === 'bigint') return intOrOverflow(-value)
  if (value instanceof Duration) return durationOrOverflow(-value.nanos)
  return typeof value === 'boolean' ? NO_OVERLOAD : lacks('-_', value)
}

const closedOver = (name: string, types: string[]): string[] =>
  types.map((type) => `${name}(${type}, ${type}): ${type}`)

export const arithmetic = (): Definition[] => [
  unguarded(['-_(double): double', '-_(int): int'], negate),
  unguarded(
    [
      ...closedOver('_+_', ['bytes', ...NUMBERS, 'duration', 'list<A>', 'string']),
      '_+_(duration, timestamp): timestamp',
      '_+_(timestamp, duration): timestamp',
    ],
    add,
  ),
  unguarded(
    [
      ...closedOver('_-_', [...NUMBERS, 'duration']),
      '_-_(timestamp, duration): timestamp',
      '_-_(timestamp, timestamp): duration',
    ],
    subtract,
  ),
  unguarded(closedOver('_*_', NUMBERS), multiply),
  unguarded(closedOver('_/_', NUMBERS), divide),
  unguarded(closedOver('_%_', ['int', 'uint']), remainder),
]
