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
  const path: DataPath = []

  function child(step: string | number, value: unknown): LuaValue {
    path.push(step)
    const converted = convert(value)
    path.pop()
    return converted
  }

  function convert(value: unknown): LuaValue {
    if (typeof value === 'string') return toBytes(value)
    if (typeof value === 'number' || typeof value === 'boolean') return value
    if (typeof value !== 'object' || value === null) return undefined
    const table = new LuaTable()
    if (Array.isArray(value)) {
      for (let index = 0; index < value.length; index++) table.append(child(index, value[index]))
    } else {
      const keys = Object.keys(value)
      if (keyOrder !== 'given') keys.sort()
      if (keyOrder === 'descending') keys.reverse()
      for (const key of keys) table.set(toBytes(key), child(key, (value as Record<string, unknown>)[key]))
    }
    if (onRead) table.onRead = telling(onRead, path.slice())
    return table
  }

  return convert(data)
}

function telling(onRead: NonNullable<DataOptions['onRead']>, path: DataPath): LuaTable['onRead'] {
  let told: Map<LuaValue, number[]> | undefined
  return (key, line) => {
    told ??= new Map()
    if (told.get(key)?.includes(line)) return
    append(told, key, line)
    if (typeof key === 'string') onRead([...path, toText(key)], line)
    else if (typeof key === 'number') onRead([...path, key - 1], line)
  }
}
