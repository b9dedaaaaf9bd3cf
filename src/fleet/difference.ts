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
  if (isObject(before) && isObject(after)) {
    const keys = new Set([...Object.keys(before), ...Object.keys(after)])
    return [...keys].flatMap((key) => differences(getIn(before, [key]), getIn(after, [key]), [...path, key]))
  }
  const isSame =
    Array.isArray(before) && Array.isArray(after)
      ? before.length === after.length &&
        before.every((entry, i) => differences(entry, after[i]).length === 0)
      : before === after
  return isSame ? [] : [{ path, before, after }]
}
