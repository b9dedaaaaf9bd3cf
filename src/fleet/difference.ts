import { getIn, isObject, type Json } from '../kube/json.ts'

export interface Difference {
  path: string[]
  before: Json | undefined
  after: Json | undefined
}

/** The map keys that lead to each changed value. A list counts as one value. */
export function differences(
  before: Json | undefined,
  after: Json | undefined,
  path: string[] = [],
): Difference[] {
  if (before === after) return []
  if (isObject(before) && isObject(after)) {
    const keys = new Set([...Object.keys(before), ...Object.keys(after)])
    return [...keys].flatMap((key) => differences(getIn(before, [key]), getIn(after, [key]), [...path, key]))
  }
  return isSame(before, after) ? [] : [{ path, before, after }]
}

export function isSame(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true
  if (Array.isArray(a))
    return Array.isArray(b) && a.length === b.length && a.every((entry, i) => isSame(entry, b[i]))
  if (!isObject(a) || !isObject(b)) return false
  const keys = Object.keys(a)
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && isSame(a[key], b[key]))
  )
}
