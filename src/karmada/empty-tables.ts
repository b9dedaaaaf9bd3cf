import { isObject, type Json, type JsonObject, type Path, setKey } from '../kube/json.ts'
import { placeInValue, Rejection } from './rejection.ts'

/** Where the inputs have empty maps and lists. A list and its entries share one node. */
interface Empties {
  map?: boolean
  list?: boolean
  fields: Map<string, Empties>
}

function noteEmpties(value: Json, node: Empties): void {
  if (Array.isArray(value)) {
    node.list ||= value.length === 0
    for (const entry of value) noteEmpties(entry, node)
  } else if (isObject(value)) {
    const entries = Object.entries(value)
    node.map ||= entries.length === 0
    for (const [key, field] of entries) {
      if (typeof field !== 'object') continue
      const child = node.fields.get(key) ?? { fields: new Map() }
      node.fields.set(key, child)
      noteEmpties(field, child)
    }
  }
}

/**
 * Lua cannot tell `{}` from `[]`. Karmada gives each nested empty table the form that one of `inputs` has in the
 * same place, and deletes the rest. Throws a Rejection.
 */
export function settleEmptyTables(
  root: Json,
  inputs: readonly JsonObject[],
): { value: Json; deleted: Path[] } {
  const empties: Empties = { fields: new Map() }
  for (const input of inputs) noteEmpties(input, empties)
  const deleted: Path[] = []
  const path: Path = []

  // Karmada edits the JSON text through sjson paths, and does not escape these characters in them.
  const pathHas = (characters: RegExp): boolean => path.some((step) => characters.test(String(step)))

  function settleEmpty(node: Empties | undefined): Json | undefined {
    if (node?.map) return pathHas(/[|\\]/) ? [] : {}
    if (node?.list) return []
    if (pathHas(/[*?#@|]/)) cannotDelete('cannot delete value from a complex path')
    if (path.length === 1 && path[0] === '') cannotDelete('path cannot be empty')
    if (pathHas(/\\/)) return []
    deleted.push([...path])
    return undefined
  }

  function cannotDelete(reason: string): never {
    throw new Rejection(
      `convert empty object back to empty slice failed: sjson delete empty slice field failed: ${reason}`,
      `${placeInValue(path)} is an empty table, which Karmada cannot delete under such a key.`,
    )
  }

  function child(step: string | number, value: Json, node: Empties | undefined): Json | undefined {
    path.push(step)
    const settled = Array.isArray(value) && value.length === 0 ? settleEmpty(node) : settle(value, node)
    path.pop()
    return settled
  }

  function settle(value: Json, node: Empties | undefined): Json {
    if (Array.isArray(value)) {
      return value.map((entry, index) => child(index, entry, node)).filter((entry) => entry !== undefined)
    }
    if (!isObject(value)) return value
    const object: JsonObject = {}
    for (const [key, field] of Object.entries(value)) {
      const settled = child(key, field, node?.fields.get(key))
      if (settled !== undefined) setKey(object, key, settled)
    }
    return object
  }

  return { value: settle(root, empties), deleted }
}
