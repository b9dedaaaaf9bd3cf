import type { Environment } from '../arguments.ts'
import { sizes } from '../meter.ts'
import { LuaTable, LuaUserdata, type LuaValue, ScriptFunction } from '../values.ts'
import { closureOf, read } from './bridge.ts'

/** Whether what a script can still reach in a VM takes more than about so many bytes. */
export function retainsOver({ globals, strings, loaded, loaders }: Environment, limit: number): boolean {
  const reached = new Set<LuaValue>([globals, strings, loaded, loaders])
  let size = 0

  function reach(value: LuaValue): void {
    if (typeof value === 'string') size += value.length
    else if (typeof value === 'object') reached.add(value)
  }

  for (const value of reached) {
    size += sizes.table
    if (value instanceof LuaUserdata) size += value.size
    else if (value instanceof ScriptFunction) closureOf(value).upvals.slice(1).map(read).forEach(reach)
    else if (value instanceof LuaTable) {
      const { keys, values } = value.fields
      size += value.list.length * sizes.slot + keys.length * sizes.field
      if (size <= limit) for (const part of [value.list, keys, values]) part.forEach(reach)
    }
    if (size > limit) return true
  }
  return false
}
