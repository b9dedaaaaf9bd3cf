import { getIn, isObject, type Json, type JsonObject, type Path, setKey } from '../../kube/json.ts'
import { MAX_DEPTH } from '../../kube/limits.ts'
import { toText } from '../../lua/bytes.ts'
import { LuaTable } from '../../lua/values.ts'
import { has } from '../releases.ts'
import { placeInValue, Rejection } from './rejection.ts'

const MAX_REPORTED = 1000

/** Karmada edits the JSON text through sjson paths, and does not escape these characters in them. */
const specialCharacters = [...'*?#@|\\']

const specialsIn = (key: string): string =>
  specialCharacters.filter((special) => key.includes(special)).join('')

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

const holdsEmptyList = (value: Json): boolean =>
  typeof value === 'object' &&
  value !== null &&
  ((Array.isArray(value) && value.length === 0) || Object.values(value).some(holdsEmptyList))

/**
 * Lua cannot tell `{}` from `[]`. Karmada gives each nested empty table the form that one of `inputs` has in the
 * same place, and deletes the rest. Throws a Rejection.
 */
export function settleEmptyTables(
  root: Json,
  inputs: readonly JsonObject[],
  release?: string,
): { value: Json; deleted: Path[] } {
  if (!holdsEmptyList(root)) return { value: root, deleted: [] }
  const empties: Empties = { fields: new Map() }
  for (const input of inputs) noteEmpties(input, empties)
  const deleted: Path[] = []
  const path: Path = []
  const escapes = has(release, 'escapesDottedKeys')
  const misplaced: Path[] = []

  function drop(): undefined {
    if (deleted.length < MAX_REPORTED) deleted.push([...path])
  }

  function settleEmpty(node: Empties | undefined, specials: string): Json | undefined {
    const isComplex = /[*?#@|]/.test(specials)
    if (isComplex && !node?.map && !node?.list) cannotDelete('cannot delete value from a complex path')
    if (!escapes && path.some((key) => /^:|\./.test(String(key)))) {
      if (node?.map && !isComplex) misplaced.push(path.flatMap(unescaped))
      return []
    }
    if (node?.map) return /[|\\]/.test(specials) ? [] : {}
    if (node?.list) return []
    if (path.length === 1 && path[0] === '') cannotDelete('path cannot be empty')
    if (specials.includes('\\')) return []
    return drop()
  }

  function cannotDelete(reason: string): never {
    throw new Rejection(
      `convert empty object back to empty slice failed: sjson delete empty slice field failed: ${reason}`,
      `${placeInValue(path)} is an empty table, which Karmada cannot delete under such a key.`,
    )
  }

  function child(
    step: string | number,
    value: Json,
    node: Empties | undefined,
    above: string,
  ): Json | undefined {
    if (typeof value !== 'object') return value
    const specials = typeof step === 'string' ? above + specialsIn(step) : above
    path.push(step)
    const isEmpty = Array.isArray(value) && value.length === 0
    const settled = isEmpty ? settleEmpty(node, specials) : settle(value, node, specials)
    path.pop()
    return settled
  }

  /** `specials` are the special characters of the keys on the way here. */
  function settle(value: Json, node: Empties | undefined, specials: string): Json {
    if (Array.isArray(value)) {
      return value
        .map((entry, index) => child(index, entry, node, specials))
        .filter((entry) => entry !== undefined)
    }
    if (!isObject(value)) return value
    const object: JsonObject = {}
    for (const key of Object.keys(value)) {
      const settled = child(key, value[key] as Json, node?.fields.get(key), specials)
      if (settled !== undefined) setKey(object, key, settled)
    }
    return object
  }

  const value = settle(root, empties, '')
  for (const place of misplaced) putEmptyMap(value, place)
  return { value, deleted }
}

/** How sjson reads a key that was not escaped. */
const unescaped = (step: string | number): Path =>
  typeof step === 'number' ? [step] : step.split('.').map((part) => part.replace(/^:/, ''))

function putEmptyMap(root: Json, path: Path): void {
  let parent = root
  for (const [index, step] of path.entries()) {
    const existing = index < path.length - 1 ? getIn(parent, [step]) : undefined
    const child = typeof existing === 'object' && existing !== null ? existing : {}
    if (isObject(parent) || typeof step === 'number') setKey(parent as JsonObject, String(step), child)
    parent = child
  }
}

/** Up to 1.9, Karmada instead deletes the named fields that are empty, once and from the script's own table. */
export function deleteEmptyFields(root: LuaTable): Path[] {
  const deleted: Path[] = []
  const seen = new Set<LuaTable>()

  function visit(table: LuaTable, path: Path): void {
    if (seen.has(table) || path.length > MAX_DEPTH) return
    seen.add(table)
    for (const [key, value] of table.entries()) {
      if (!(value instanceof LuaTable)) continue
      const place = [...path, typeof key === 'string' ? toText(key) : Number(key) - 1]
      if (value.next(undefined)) visit(value, place)
      else if (typeof key === 'string') {
        table.set(key, undefined)
        if (deleted.length < MAX_REPORTED) deleted.push(place)
      }
    }
  }

  visit(root, [])
  return deleted
}
