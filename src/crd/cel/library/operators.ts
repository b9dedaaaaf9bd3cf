import { type EntryMap, ListValue, MapValue } from '../collections.ts'
import { compare, equals, isOrdered } from '../compare.ts'
import { workOnText } from '../meter.ts'
import { type Definition, needing, unguarded } from '../overloads.ts'
import { needs } from '../releases.ts'
import { Duration, durationOrOverflow, Timestamp, timestampOrOverflow } from '../time-values.ts'
import {
  CelError,
  INT_OVERFLOW,
  intOrOverflow,
  NO_OVERLOAD,
  numberOf,
  type Result,
  sizeOf,
  typeNameOf,
  uintOrOverflow,
  type Value,
} from '../values.ts'
import { goText } from './conversions.ts'

const isTime = (value: Value): boolean => value instanceof Duration || value instanceof Timestamp

/** The error names the function when its first operand has no such operation at all, except on strings and times. */
export const lacks = (name: string, value: Value): CelError =>
  typeof value === 'string' || isTime(value) ? NO_OVERLOAD : new CelError(`no such overload: ${name}`)

function arithmetic(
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

const addNumbers = arithmetic(
  '_+_',
  (a, b) => a + b,
  (a, b) => a + b,
)
const subtractNumbers = arithmetic(
  '_-_',
  (a, b) => a - b,
  (a, b) => a - b,
)
const multiply = arithmetic(
  '_*_',
  (a, b) => a * b,
  (a, b) => a * b,
)
const divide = arithmetic(
  '_/_',
  (a, b) => (b === 0n ? new CelError('division by zero') : a / b),
  (a, b) => a / b,
)
const remainder = arithmetic('_%_', (a, b) => {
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

function isIn(value: Value, collection: Value): Result {
  if (collection instanceof ListValue) return collection.contains(value)
  if (!(collection instanceof MapValue)) return NO_OVERLOAD
  const found = collection.find(value)
  return found instanceof CelError ? found : found !== undefined
}

const size = (value: Value): Result =>
  ['string', 'bytes', 'list', 'map', 'net.IP', 'net.CIDR'].includes(typeNameOf(value))
    ? BigInt(sizeOf(value))
    : lacks('size', value)

const ORDERINGS: [string, (order: number) => boolean][] = [
  ['_<_', (order) => order < 0],
  ['_<=_', (order) => order <= 0],
  ['_>_', (order) => order > 0],
  ['_>=_', (order) => order >= 0],
]

const orderings = (operands: string[]): Definition[] =>
  ORDERINGS.map(([name, holds]) =>
    unguarded(
      operands.map((pair) => `${name}(${pair}): bool`),
      (a: Value, b: Value) => {
        const order = compare(a, b)
        return typeof order === 'number' ? holds(order) : isOrdered(a) ? order : lacks(name, a)
      },
    ),
  )

export const ORDERED_TYPES = ['int', 'uint', 'double', 'bool', 'duration', 'timestamp', 'string', 'bytes']
const NUMBERS = ['double', 'int', 'uint']

const closedOver = (name: string, types: string[]): string[] =>
  types.map((type) => `${name}(${type}, ${type}): ${type}`)

/** Signatures for the checker alone: the planner gives these their meaning, as they may skip an argument. */
export const planned = (...signatures: string[]): Definition => unguarded(signatures, () => NO_OVERLOAD)

export const operators = (): Definition[] => [
  planned(
    '_?_:_(bool, A, A): A',
    '_&&_(bool, bool): bool',
    '_||_(bool, bool): bool',
    '@not_strictly_false(bool): bool',
  ),
  planned('_[_](list<A>, int): A', '_[_](map<A, B>, A): B'),
  unguarded('!_(bool): bool', (value: Value) => (typeof value === 'boolean' ? !value : NO_OVERLOAD)),
  unguarded(['-_(double): double', '-_(int): int'], negate),
  unguarded('_==_(A, A): bool', equals),
  unguarded('_!=_(A, A): bool', (a: Value, b: Value) => equals(a, b) !== true),
  ...orderings(ORDERED_TYPES.map((type) => `${type}, ${type}`)),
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
  unguarded(['@in(A, list<A>): bool', '@in(A, map<A, B>): bool'], isIn),
  unguarded(
    ['bytes', 'list<A>', 'map<A, B>', 'string'].flatMap((type) => [
      `size(${type}): int`,
      `${type}.size(): int`,
    ]),
    size,
  ),
]

export const mixedOrdering = (): Definition[] =>
  needing(
    needs.mixedOrdering,
    orderings(NUMBERS.flatMap((a) => NUMBERS.filter((b) => b !== a).map((b) => `${a}, ${b}`))),
  )

/** The map is a loop's accumulator, which nothing else can see, so it is changed in place. */
function insert(map: EntryMap, key: Value, value: Result): Result {
  if (map.find(key) !== undefined) return new CelError(`insert failed: key ${goText(key)} already exists`)
  map.set(key, value)
  return map
}

function insertAll(map: EntryMap, entries: Value): Result {
  if (!(entries instanceof MapValue))
    return new CelError(`no such overload: cel.@mapInsert(map, ${typeNameOf(entries)})`)
  for (const key of entries.keys()) {
    const result = insert(map, key, entries.find(key) ?? null)
    if (result instanceof CelError) return result
  }
  return map
}

/** What `transformMap` and `transformMapEntry` expand to. */
export const mapInsertion = (): Definition[] => [
  unguarded('cel::@mapInsert(map<K, V>, K, V): map<K, V>', insert),
  unguarded('cel::@mapInsert(map<K, V>, map<K, V>): map<K, V>', insertAll),
]
