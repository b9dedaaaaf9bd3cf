import { isObject, type Json, type JsonObject, type Path } from '../../kube/json.ts'

/**
 * The key at which a document was pasted, indented, into a map of another one. Status items and test cases have
 * no `kind`, so the reader cannot tell: `isWhole` knows them by their fields.
 */
export function pastedInside(
  root: Json,
  key: string,
  isWhole: (map: JsonObject) => boolean,
): Path | undefined {
  const search = (value: Json, isRoot: boolean): Path | undefined => {
    if (typeof value !== 'object' || value === null) return undefined
    if (!isRoot && isObject(value) && key in value && isWhole(value)) return [key]
    for (const step in value) {
      const rest = search((value as JsonObject)[step] ?? null, false)
      if (rest) return [Array.isArray(value) ? Number(step) : step, ...rest]
    }
    return undefined
  }
  return search(root, true)
}
