import { type Definition, needing, unguarded } from '../overloads.ts'
import { needs } from '../releases.ts'
import { type EntryMap, ListValue, MapValue } from '../runtime/collections.ts'
import { compare, equals, isOrdered } from '../runtime/compare.ts'
import { CelError, NO_OVERLOAD, type Result, sizeOf, typeNameOf, type Value } from '../runtime/values.ts'
import { lacks, NUMBERS } from './arithmetic.ts'
import { goText } from './conversions.ts'

function isIn(value: Value, collection: Value): Result {
  if (collection instanceof ListValue) return collection.contains(value)
  if (!(collection instanceof MapValue)) return NO_OVERLOAD
  const found = collection.find(value)
  return found instanceof CelError ? found : found !== undefined
}

const size = (value: Value): Result =>
  ['string', 'bytes', 'list', 'map'].includes(typeNameOf(value))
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
  unguarded('_==_(A, A): bool', equals),
  unguarded('_!=_(A, A): bool', (a: Value, b: Value) => equals(a, b) !== true),
  ...orderings(ORDERED_TYPES.map((type) => `${type}, ${type}`)),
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
