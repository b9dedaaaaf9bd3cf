import { SECOND } from '../../kube/go/time.ts'
import { type Definition, define, needing } from '../overloads.ts'
import { needs } from '../releases.ts'
import { ListValue, MapValue, NONE, Optional } from '../runtime/collections.ts'
import { work } from '../runtime/meter.ts'
import { Duration, FIRST_SECOND, Timestamp } from '../runtime/time-values.ts'
import { CelError, numberOf, type Result, sizeOf, type Value } from '../runtime/values.ts'
import { SchemaList } from '../schema/schema-lists.ts'
import { SchemaMap } from '../schema/schema-values.ts'
import { goText } from './conversions.ts'
import { planned } from './operators.ts'

function isZero(value: Value): boolean {
  // The API server's own lists and maps do not say whether they are empty.
  if (value instanceof SchemaList || value instanceof SchemaMap) return false
  if (value instanceof ListValue || value instanceof MapValue || value instanceof Uint8Array)
    return sizeOf(value) === 0
  if (value instanceof Duration) return value.nanos === 0n
  if (value instanceof Timestamp) return value.nanos === FIRST_SECOND * SECOND
  return value === null || value === false || value === '' || Number(numberOf(value)) === 0
}

function unwrap({ items }: ListValue): Result {
  work(items.length)
  const present: Result[] = []
  for (const item of items) {
    if (item instanceof CelError) return item
    if (!(item instanceof Optional)) return new CelError(`value ${goText(item)} is not optional`)
    if (item.value !== undefined) present.push(item.value)
  }
  return new ListValue(present)
}

export const optionals = (): Definition[] => [
  ...needing(needs.optionals, [
    define('optional::of(V): optional<V>', (value: Value) => new Optional(value)),
    define('optional::ofNonZeroValue(V): optional<V>', (value: Value) =>
      isZero(value) ? NONE : new Optional(value),
    ),
    define('optional::none(): optional<V>', () => NONE),
    define('optional<V>.hasValue(): bool', ({ value }: Optional) => value !== undefined),
    define('optional<V>.value(): V', ({ value }: Optional) =>
      value === undefined ? new CelError('optional.none() dereference') : value,
    ),
    planned(
      'optional<V>.or(optional<V>): optional<V>',
      'optional<V>.orValue(V): V',
      '_?._(dyn, string): optional<V>',
      '_[?_](list<V>, int): optional<V>',
      '_[?_](optional<list<V>>, int): optional<V>',
      '_[?_](map<K, V>, K): optional<V>',
      '_[?_](optional<map<K, V>>, K): optional<V>',
      '_[_](optional<list<V>>, int): optional<V>',
      '_[_](optional<map<K, V>>, K): optional<V>',
    ),
  ]),
  ...needing(needs.optionalLists, [
    define('list<V>.first(): optional<V>', ({ items }: ListValue) => new Optional(items[0])),
    define('list<V>.last(): optional<V>', ({ items }: ListValue) => new Optional(items.at(-1))),
    define(
      ['optional::unwrap(list<optional<V>>): list<V>', 'list<optional<V>>.unwrapOpt(): list<V>'],
      unwrap,
    ),
  ]),
]
