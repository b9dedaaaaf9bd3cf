import { getIn, isObject, type Json, type JsonObject, setKey, textAt } from './json.ts'

export const mapAt = (root: Json | undefined, ...path: string[]): JsonObject => {
  const value = getIn(root, path)
  return isObject(value) ? value : {}
}

export const listAt = (root: Json | undefined, ...path: string[]): JsonObject[] => {
  const value = getIn(root, path)
  return Array.isArray(value) ? value.filter(isObject) : []
}

export const nameOf = (object: JsonObject): string => textAt(object, 'metadata', 'name')
export const namespaceOf = (object: JsonObject): string => textAt(object, 'metadata', 'namespace')
export const groupOf = (value: Json): string => textAt(value, 'apiVersion').replace(/\/?[^/]*$/, '')

/** Such as `Deployment shop/web`. */
export function titleOf(value: Json): string {
  const name = [textAt(value, 'metadata', 'namespace'), textAt(value, 'metadata', 'name')]
    .filter(Boolean)
    .join('/')
  return `${textAt(value, 'kind')} ${name}`.trim() || 'A document without a kind'
}

export const annotationsOf = (object: JsonObject): JsonObject => mapAt(object, 'metadata', 'annotations')
export const labelsOf = (object: JsonObject): JsonObject => mapAt(object, 'metadata', 'labels')

export const without = (object: JsonObject, keys: readonly string[]): JsonObject =>
  Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)))

export const only = (object: JsonObject, keys: readonly string[]): JsonObject =>
  Object.fromEntries(Object.entries(object).filter(([key]) => keys.includes(key)))

export const withMetadata = (object: JsonObject, fields: JsonObject): JsonObject => ({
  ...object,
  metadata: { ...mapAt(object, 'metadata'), ...fields },
})

export const withStatus = (object: JsonObject, status: Json | undefined): JsonObject =>
  status === undefined ? without(object, ['status']) : { ...object, status }

/** An API server counts from 1, so a sample without a generation stands for the first. */
export function generationOf(object: JsonObject): number {
  const { generation } = mapAt(object, 'metadata')
  return typeof generation === 'number' ? generation : 1
}

/** A JSON merge patch (RFC 7386): maps are merged, null removes, and anything else replaces. */
export function patched(object: JsonObject, patch: JsonObject): JsonObject {
  const result = { ...object }
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key]
    else setKey(result, key, isObject(value) ? patched(mapAt(object, key), value) : value)
  }
  return result
}

/** The merge patch that sets one field. */
export const patchAt = (path: readonly string[], value: Json): JsonObject =>
  path.reduceRight<Json>((inner, key) => ({ [key]: inner }), value) as JsonObject

/** Removes the keys from the map at `path`, if there is one. */
export const withoutAt = (object: JsonObject, path: string[], keys: readonly string[]): JsonObject =>
  isObject(getIn(object, path))
    ? patched(object, patchAt(path, Object.fromEntries(keys.map((key) => [key, null]))))
    : object
