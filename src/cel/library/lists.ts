import { type Definition, define, needing } from '../overloads.ts'
import { needs } from '../releases.ts'
import type { ListValue } from '../runtime/collections.ts'
import { compare, equals, isOrdered } from '../runtime/compare.ts'
import { Duration } from '../runtime/time-values.ts'
import { CelError, NO_OVERLOAD, type Result, UnsignedInt, type Value } from '../runtime/values.ts'
import { add } from './arithmetic.ts'
import { ORDERED_TYPES } from './operators.ts'

/** Runs on the items if all of them can be ordered. */
const onOrdered =
  (run: (items: Value[]) => Result) =>
  ({ items }: ListValue): Result => {
    const bad = items.find((item) => !isOrdered(item))
    return bad === undefined ? run(items as Value[]) : bad instanceof CelError ? bad : NO_OVERLOAD
  }

/** Items that cannot be compared with each other count as being in order. */
function isAfter(a: Value, b: Value): boolean {
  const order = compare(a, b)
  return typeof order === 'number' && order > 0
}

const isSorted = onOrdered((items) =>
  items.every((item, i) => i === 0 || !isAfter(items[i - 1] ?? null, item)),
)

const extreme = (name: 'min' | 'max') =>
  onOrdered((items) =>
    items.length === 0
      ? new CelError(`${name} called on empty list`)
      : items.reduce((best, item) =>
          (name === 'min' ? isAfter(best, item) : isAfter(item, best)) ? item : best,
        ),
  )

const sumFrom =
  (zero: Value) =>
  ({ items }: ListValue): Result =>
    items.reduce(
      (sum, item) => (sum instanceof CelError ? sum : item instanceof CelError ? item : add(sum, item)),
      zero,
    )

export function lists(): Definition[] {
  const zeros = { int: 0n, uint: new UnsignedInt(0n), double: 0, duration: new Duration(0n) }
  return [
    define(
      ORDERED_TYPES.map((type) => `list<${type}>.isSorted(): bool`),
      isSorted,
    ),
    define(
      ORDERED_TYPES.map((type) => `list<${type}>.min(): ${type}`),
      extreme('min'),
    ),
    define(
      ORDERED_TYPES.map((type) => `list<${type}>.max(): ${type}`),
      extreme('max'),
    ),
    ...Object.entries(zeros).map(([type, zero]) => define(`list<${type}>.sum(): ${type}`, sumFrom(zero))),
    define('list<A>.indexOf(A): int', ({ items }: ListValue, wanted: Value) =>
      BigInt(items.findIndex((item) => equals(item, wanted) === true)),
    ),
    define('list<A>.lastIndexOf(A): int', ({ items }: ListValue, wanted: Value) =>
      BigInt(items.findLastIndex((item) => equals(item, wanted) === true)),
    ),
  ]
}

function containsAll(list: ListValue, wanted: ListValue): boolean | CelError {
  for (const item of wanted.items) {
    const found = list.contains(item)
    if (found !== true) return found
  }
  return true
}

export const sets = (): Definition[] =>
  needing(needs.sets, [
    define('sets::contains(list<T>, list<T>): bool', containsAll),
    define('sets::equivalent(list<T>, list<T>): bool', (a: ListValue, b: ListValue) => {
      const forwards = containsAll(a, b)
      return forwards === true ? containsAll(b, a) : forwards
    }),
    define('sets::intersects(list<T>, list<T>): bool', (a: ListValue, b: ListValue) =>
      a.items.some((item) => b.contains(item) === true),
    ),
  ])
