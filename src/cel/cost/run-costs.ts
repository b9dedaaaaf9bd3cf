// What a call costs when it runs. It is charged first, so that a call past the limit never starts.

import type { Overload } from '../overloads.ts'
import { ListValue, MapValue } from '../runtime/collections.ts'
import { work, workOnText } from '../runtime/meter.ts'
import { Opaque, type Result, sizeOf, utf8 } from '../runtime/values.ts'

type Cost = (args: readonly Result[]) => number

const size = (args: readonly Result[], index: number): number => sizeOf(args[index] ?? null)
const scan = (length: number): number => Math.ceil(length * 0.1)

const unit: Cost = () => 1
const free: Cost = () => 0
const scanOnce: Cost = (args) => scan(size(args, 0))
const scanTwice: Cost = (args) => scan(size(args, 0) * 2)
const scanShorter: Cost = (args) => scan(Math.min(size(args, 0), size(args, 1)))
const pattern: Cost = (args) => scan(size(args, 0) + 1) * Math.ceil(size(args, 1) * 0.25)
const parsedArgument: Cost = (args) => (typeof args[1] === 'string' ? scan(size(args, 1)) : 0)

function traversal(value: Result | undefined): number {
  work(1)
  if (typeof value === 'string') workOnText(value.length)
  if (typeof value === 'string' || value instanceof Uint8Array) {
    return Math.floor((typeof value === 'string' ? utf8(value) : value).length * 0.1)
  }
  if (value instanceof ListValue) return value.items.reduce<number>((sum, item) => sum + traversal(item), 0)
  if (!(value instanceof MapValue)) return 1
  return value.keys().reduce<number>((sum, key) => sum + traversal(key) + traversal(value.find(key)), 0)
}

/** A table whose rows may each be for several functions. */
export const byName = <Entry>(rows: [names: string, Entry][]): ReadonlyMap<string, Entry> =>
  new Map(rows.flatMap(([names, entry]) => names.split(' ').map((name) => [name, entry] as const)))

/** Kubernetes' own costs go by the name of the function. */
const KUBERNETES = byName<Cost>([
  ['isSorted sum min max indexOf lastIndexOf', ([target]) => traversal(target)],
  ['lowerAscii upperAscii substring trim url quantity isQuantity semver isSemver isIP cidr isCIDR', scanOnce],
  ['replace split ip.isCanonical', scanTwice],
  ['find findAll', pattern],
  ['ip', (args) => (typeof args[0] === 'string' ? scanOnce(args) : 1)],
  ['containsIP', (args) => scanTwice(args) + parsedArgument(args)],
  ['containsCIDR', (args) => scanTwice(args) + scanOnce(args) + 1 + parsedArgument(args)],
  ['_==_', (args) => (args[0] instanceof Opaque ? 1 : scanShorter(args))],
  // These charge for themselves, by what they find or make.
  ['join validate scores parseJSON', free],
])

const isText = ({ params: [first] }: Overload): boolean => first?.name === 'string' || first?.name === 'bytes'

/** cel-go's costs go by the overload, so they apply only where the checker settled on one. */
const STANDARD = byName<(overload: Overload) => Cost>([
  ['startsWith endsWith format strings.quote', () => scanOnce],
  [
    'string bytes',
    (overload) => (isText(overload) && overload.params[0]?.name !== overload.name ? scanOnce : unit),
  ],
  ['contains', () => (args) => scan(size(args, 0)) * scan(size(args, 1))],
  ['matches', ({ isMethod }) => (isMethod ? pattern : unit)],
  ['_!=_', () => scanShorter],
  ['_<_ _<=_ _>_ _>=_', (overload) => (isText(overload) ? scanShorter : unit)],
  ['_+_', (overload) => (isText(overload) ? (args) => scan(size(args, 0) + size(args, 1)) : unit)],
  ['@in', ({ params }) => (params[1]?.name === 'list' ? (args) => size(args, 1) : unit)],
  ['sets.contains sets.intersects', () => (args) => 1 + size(args, 0) * size(args, 1)],
  ['sets.equivalent', () => (args) => 1 + 2 * size(args, 0) * size(args, 1)],
])

export function runCostOf(name: string, [overload, another]: readonly Overload[], isFree: boolean): Cost {
  if (isFree) return free
  return KUBERNETES.get(name) ?? (overload && !another ? STANDARD.get(name)?.(overload) : undefined) ?? unit
}
