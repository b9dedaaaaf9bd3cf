import { append } from '../text/collections.ts'
import { toBytes, toText } from './bytes.ts'
import type { LuaValue } from './values.ts'
import { LuaTable } from './values.ts'

type DataPath = (string | number)[]

export interface DataOptions {
  /** The order in which `pairs` gives a map's keys. In Karmada it changes from call to call. */
  keyOrder?: 'given' | 'ascending' | 'descending'
  /** Told of each key that the script asks for, present or not, once for each line. List indexes start at 0. */
  onRead?: (path: DataPath, line: number) => void
}

/** Turns JSON-like data into Lua values. A null vanishes, also from a list, whose later items move up. */
export function toLua(data: unknown, { keyOrder = 'ascending', onRead }: DataOptions = {}): LuaValue {
  function convert(value: unknown, path: DataPath): LuaValue {
    if (typeof value === 'string') return toBytes(value)
    if (typeof value === 'number' || typeof value === 'boolean') return value
    if (typeof value !== 'object' || value === null) return undefined
    const table = new LuaTable()
    const below = (step: string | number): DataPath => (onRead ? [...path, step] : path)
    if (Array.isArray(value)) {
      for (const [index, item] of value.entries()) table.append(convert(item, below(index)))
    } else {
      const keys = Object.keys(value)
      if (keyOrder !== 'given') keys.sort()
      if (keyOrder === 'descending') keys.reverse()
      for (const key of keys) table.set(toBytes(key), convert(Reflect.get(value, key), below(key)))
    }
    if (onRead) {
      let told: Map<LuaValue, number[]> | undefined
      table.onRead = (key, line) => {
        told ??= new Map()
        if (told.get(key)?.includes(line)) return
        append(told, key, line)
        if (typeof key === 'string') onRead(below(toText(key)), line)
        else if (typeof key === 'number') onRead(below(key - 1), line)
      }
    }
    return table
  }
  return convert(data, [])
}
