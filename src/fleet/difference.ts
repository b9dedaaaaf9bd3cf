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
  const isSameList =
    Array.isArray(before) &&
    Array.isArray(after) &&
    before.length === after.length &&
    before.every((entry, i) => isSame(entry, after[i]))
  return isSameList ? [] : [{ path, before, after }]
}

export const isSame = (a: Json | undefined, b: Json | undefined): boolean => differences(a, b).length === 0
