// List and map literals at run time. An element marked `?` is an optional, and is left out when it is empty.

import { goText } from '../library/conversions.ts'
import { EntryMap, ListValue, Optional } from './collections.ts'
import type { Run } from './loops.ts'
import { CelError, type Result, type Value } from './values.ts'

interface Element {
  value: Run
  optional: boolean
}

const notOptional = (what: string, value: Value): CelError =>
  new CelError(`cannot initialize optional ${what} from non-optional value ${goText(value)}`)

export const buildList =
  (elements: readonly Element[]): Run =>
  (frame) => {
    const items: Result[] = []
    for (const { value, optional } of elements) {
      const item = value(frame)
      if (item instanceof CelError) return item
      if (!optional) items.push(item)
      else if (!(item instanceof Optional)) return notOptional('list element', item)
      else if (item.value !== undefined) items.push(item.value)
    }
    return new ListValue(items)
  }

export const buildMap =
  (entries: readonly (Element & { key: Run })[]): Run =>
  (frame) => {
    const map = new EntryMap()
    for (const entry of entries) {
      const key = entry.key(frame)
      if (key instanceof CelError) return key
      const value = entry.value(frame)
      if (value instanceof CelError) return value
      if (!entry.optional) map.set(key, value)
      else if (!(value instanceof Optional)) return notOptional(`entry '${goText(key)}'`, value)
      else if (value.value === undefined) map.delete(key)
      else map.set(key, value.value)
    }
    return map
  }
