import type { Library } from '../arguments.ts'
import { allocate, allocateString, sizes, spend, spendOnSlots } from '../meter.ts'
import { isText, lessThan } from '../runtime/operators.ts'
import { checkValueCount, isTruthy, LuaError, type LuaValue, toLuaString, typeOf } from '../values.ts'

type Less = (a: LuaValue, b: LuaValue) => boolean

/** Go sorts this many items by insertion, which keeps ties in order. Beyond it their order is arbitrary. */
const shortList = 12

function insertionSort(list: LuaValue[], less: Less): void {
  for (let next = 1, { length } = list; next < length; next++) {
    for (let at = next; at > 0 && less(list[at], list[at - 1]); at--) {
      ;[list[at], list[at - 1]] = [list[at - 1], list[at]]
    }
  }
}

function sortLong(list: LuaValue[], less: Less): void {
  allocate(3 * list.length * sizes.slot)
  // Positions are sorted instead of values, since JavaScript would put nils last without comparing them.
  const values = [...list]
  const order = [...values.keys()].sort((a, b) => (less(values[a], values[b]) ? -1 : 1))
  for (const [position, source] of order.entries()) list[position] = values[source]
}

export const table: Library = {
  concat(args) {
    const { list } = args.table(1)
    const length = args.table(1).length()
    const separator = args.optionalString(2, '')
    const asked = args.optionalInteger(3, 1)
    const last = Math.min(args.optionalInteger(4, length), length)
    if (args.count === 3 && (asked > length || asked < 1)) return ['']
    const first = Math.max(Math.min(asked, length), 1)
    // With nothing to join, gopher-lua returns a lone number as a number.
    if (first === last && isText(list[first - 1])) return [list[first - 1]]
    const parts: string[] = []
    for (let position = first; position <= last; position++) {
      const value = list[position - 1]
      if (!isText(value))
        throw new LuaError(`invalid value (${typeOf(value)}) at index ${position} in table for concat`)
      // gopher-lua puts each item and each separator on its stack.
      checkValueCount(2 * parts.push(toLuaString(value)))
    }
    spend(2 * parts.length)
    allocateString(parts.reduce((total, part) => total + part.length + separator.length, 0))
    return [parts.join(separator)]
  },
  getn: (args) => [args.table(1).length()],
  insert(args) {
    const target = args.table(1)
    if (args.count === 1) throw new LuaError('wrong number of arguments')
    if (args.count === 2) target.append(args.get(2))
    else {
      const position = args.integer(2)
      if (position >= 1 && position <= target.list.length) {
        allocate(sizes.slot)
        spendOnSlots(target.list.length - position)
        target.list.splice(position - 1, 0, undefined)
      }
      target.set(position, args.get(3))
      target.onWrite?.()
    }
    return []
  },
  maxn: (args) => [args.table(1).length()],
  remove(args) {
    const { list } = args.table(1)
    const position = args.count === 1 ? 0 : args.integer(2)
    if (position >= 1) spendOnSlots(list.length - position)
    const removed = position < 1 ? list.pop() : list.splice(position - 1, 1)[0]
    args.table(1).onWrite?.()
    return [removed]
  },
  sort(args) {
    const { list } = args.table(1)
    const comparator = args.count === 1 ? undefined : args.function(2)
    const less: Less = (a, b) => {
      spend(1)
      return comparator ? isTruthy(args.host.call(comparator, [a, b])[0]) : lessThan(a, b)
    }
    if (list.length <= shortList) insertionSort(list, less)
    else sortLong(list, less)
    args.table(1).onWrite?.()
    return []
  },
}
