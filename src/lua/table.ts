import { allocate, allocateString, spendOnGap } from './meter.ts'
import type { LuaValue } from './values.ts'

const listKeyLimit = 67108864
const slotBytes = 16

const isListKey = (key: LuaValue): key is number =>
  typeof key === 'number' && key > 0 && key < listKeyLimit && Number.isInteger(key)

function firstFilled(slots: readonly LuaValue[], start: number): number {
  let index = start
  while (index < slots.length && slots[index] === undefined) index++
  spendOnGap(index - start)
  return index
}

export type Entry = [key: LuaValue, value: LuaValue]

/** A table as gopher-lua keeps it, which decides `#` and the order of `pairs`. */
export class LuaTable {
  /** The values of the keys 1, 2, 3 and so on. A cleared slot stays. */
  list: LuaValue[] = []
  /** Called when the script, rather than the host, reads a key. */
  onRead?: (key: LuaValue, line: number) => void
  /** The other keys, in the order each first got a value. A cleared key keeps its place. */
  private named?: { places: Map<LuaValue, number>; keys: LuaValue[]; values: LuaValue[] }

  get(key: LuaValue): LuaValue {
    if (isListKey(key)) return this.list[key - 1]
    const place = this.named?.places.get(key)
    return place === undefined ? undefined : this.named?.values[place]
  }

  set(key: LuaValue, value: LuaValue): void {
    if (typeof value === 'string') allocateString(value.length)
    if (isListKey(key)) {
      if (key > this.list.length + 1) {
        allocate((key - this.list.length) * slotBytes)
        this.list.length = key
      }
      this.list[key - 1] = value
      return
    }
    this.named ??= { places: new Map(), keys: [], values: [] }
    const { places, keys, values } = this.named
    const place = places.get(key)
    if (place !== undefined) values[place] = value
    else if (value !== undefined) {
      if (typeof key === 'string') allocateString(key.length)
      places.set(key, keys.length)
      keys.push(key)
      values.push(value)
    }
  }

  append(value: LuaValue): void {
    if (value !== undefined) this.set(this.length() + 1, value)
  }

  /** The highest list key that has a value, holes or not. */
  length(): number {
    let length = this.list.length
    while (length > 0 && this.list[length - 1] === undefined) length--
    spendOnGap(this.list.length - length)
    return length
  }

  next(key: LuaValue): Entry | undefined {
    if (key !== undefined && !isListKey(key)) return this.namedFrom((this.named?.places.get(key) ?? 0) + 1)
    const start = key ?? 0
    const index = firstFilled(this.list, start)
    if (index < this.list.length) return [index + 1, this.list[index]]
    // When the list has shrunk below the key, gopher-lua skips the first of the other keys.
    return this.namedFrom(start > this.list.length ? 1 : 0)
  }

  entries(): Entry[] {
    const entries: Entry[] = []
    for (let entry = this.next(undefined); entry; entry = this.next(entry[0])) entries.push(entry)
    return entries
  }

  private namedFrom(start: number): Entry | undefined {
    if (!this.named) return undefined
    const { keys, values } = this.named
    const place = firstFilled(values, start)
    return place < keys.length ? [keys[place], values[place]] : undefined
  }
}

export function tableOf(fields: Readonly<Record<string, LuaValue>>): LuaTable {
  const table = new LuaTable()
  for (const key in fields) table.set(key, fields[key])
  return table
}
