import { getIn, isObject, isSameJson, type Json } from '../kube/json.ts'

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
  return isSameJson(before, after) ? [] : [{ path, before, after }]
}
