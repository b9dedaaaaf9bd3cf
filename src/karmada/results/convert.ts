import { compareBytes } from '../../kube/go-text.ts'
import { isObject, type Json, type JsonObject, type Path } from '../../kube/json.ts'
import type { LuaTable } from '../../lua/values.ts'
import { unicodeEscape } from '../../text/words.ts'
import { decode } from '../go-types/decode.ts'
import { listEntryType } from '../go-types/types.ts'
import { has } from '../releases.ts'
import type { Loss } from '../types.ts'
import { deleteEmptyFields, settleEmptyTables } from './empty-tables.ts'
import { placeInValue, Rejection } from './rejection.ts'
import { tableToJson } from './table-to-json.ts'

export interface Converted {
  value: Json
  losses: Loss[]
}

export interface Conversion {
  /** The object arguments, whose empty maps and lists the result gets back. */
  objects?: readonly JsonObject[]
  release?: string
}

/** An empty table is encoded as a list, whatever it is meant to be. */
const asType = (encoded: Json, type: string): Json =>
  Array.isArray(encoded) && encoded.length === 0 && !listEntryType(type) ? {} : encoded

function convertAsBefore(table: LuaTable, type: string): { value: Json; deleted: Path[] } {
  const deleted = deleteEmptyFields(table)
  const value = asType(tableToJson(table), type)
  if (!Array.isArray(value) || listEntryType(type)) return { value, deleted }
  throw new Rejection(
    `can not unmarshal {${goJson(value).slice(1, -1)}}`,
    'This release of Karmada takes no list here. Put it in a field.',
    'type',
  )
}

/** Karmada's `ConvertLuaResultInto`, for a type of go-types/. Throws a Rejection. */
export function convertTable(
  table: LuaTable,
  type: string,
  { objects = [], release }: Conversion = {},
): Converted {
  const { value, deleted } = has(release, 'restoresEmptyTables')
    ? settleEmptyTables(asType(tableToJson(table), type), objects, release)
    : convertAsBefore(table, type)
  const decoded = decode(value, type)
  if ('error' in decoded) {
    const hint = decoded.path.length ? `The value is at ${placeInValue(decoded.path)}.` : undefined
    throw new Rejection(`json unmarshal obj failed: ${decoded.error}`, hint, 'field')
  }
  return {
    value: decoded.value,
    losses: [
      ...deleted.map((path): Loss => ({ kind: 'empty-table', path })),
      ...decoded.unknown.map((key): Loss => ({ kind: 'unknown-key', ...key })),
    ],
  }
}

/** The same, for a whole Kubernetes object. */
export function convertObject(table: LuaTable, conversion: Conversion): Converted {
  const converted = convertTable(table, 'any', conversion)
  const { value } = converted
  if (isObject(value) && hasKind(value)) return converted
  const reason = isObject(value)
    ? `Object 'Kind' is missing in '${goJson(value)}'`
    : 'json: cannot unmarshal array into Go value of type map[string]interface {}'
  throw new Rejection(
    `json unmarshal obj failed: ${reason}`,
    'Return the whole object, with its `apiVersion` and `kind`.',
    'invalid',
  )
}

/** Kubernetes takes an object whose `apiVersion` it cannot parse to have no kind either. */
export function hasKind({ apiVersion, kind }: JsonObject): boolean {
  const malformed = typeof apiVersion === 'string' && apiVersion.split('/', 3).length > 2
  return typeof kind === 'string' && kind !== '' && !malformed
}

const MAX_QUOTED = 20_000

const clip = (text: string): string => (text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text)

/** As Go's `json.Marshal` writes a map, cut short where it would not fit in a message. */
function goJson(value: Json): string {
  if (Array.isArray(value)) return clip(`[${value.map(goJson).join()}]`)
  if (isObject(value)) {
    const entries = Object.entries(value).sort(([a], [b]) => compareBytes(a, b))
    return clip(`{${entries.map(([key, field]) => `${goJson(key)}:${goJson(field)}`).join()}}`)
  }
  return JSON.stringify(typeof value === 'string' ? clip(value) : value).replace(
    /[<>&\u2028\u2029]/g,
    unicodeEscape,
  )
}
