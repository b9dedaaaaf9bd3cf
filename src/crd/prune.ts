import { isObject, type Json, type JsonObject, type Path, setKey } from '../kube/json.ts'
import { childOf, type Schema } from '../kube/schema.ts'
import type { Decoded } from './decode.ts'
import { decodeObjectMeta, objectMetaShape } from './object-meta.ts'

export const resourceFields: ReadonlySet<string> = new Set(['apiVersion', 'kind', 'metadata'])

export const isEmbedded = (schema: Schema | undefined): boolean =>
  schema?.['x-kubernetes-embedded-resource'] === true

const preserves = (schema: Schema | undefined): boolean =>
  schema?.['x-kubernetes-preserve-unknown-fields'] === true

/** `additionalProperties: true` and even `false` keep the key, though nothing inside its value. */
const declares = (schema: Schema | undefined, key: string): boolean =>
  childOf(schema, key) !== undefined || schema?.additionalProperties !== undefined

/** A copy of a value without what its schema does not declare. `isResource` keeps its type and metadata. */
export function prune(root: Json, rootSchema: Schema, isResource: boolean): Decoded & { value: Json } {
  const unknown: Decoded['unknown'] = []
  const mistyped: Decoded['mistyped'] = []

  function resourceField(key: string, value: Json, path: Path): Json {
    if (key !== 'metadata') {
      if (typeof value !== 'string') mistyped.push({ path, message: 'must be a string' })
      return value
    }
    const metadata = decodeObjectMeta(value, path)
    for (const field of metadata.unknown) unknown.push(field)
    for (const fault of metadata.mistyped) mistyped.push(fault)
    return metadata.value
  }

  /** `inPreservedList`: a list passes its own x-kubernetes-preserve-unknown-fields on to its items. */
  function visit(value: Json, schema: Schema | undefined, path: Path, inPreservedList = false): Json {
    const keepsUnknown = inPreservedList || preserves(schema)
    if (Array.isArray(value))
      return value.map((item, index) => visit(item, schema?.items, [...path, index], keepsUnknown))
    if (!isObject(value)) return value
    const hasMetadata = isEmbedded(schema) || (isResource && path.length === 0)
    const copy: JsonObject = {}
    for (const [key, member] of Object.entries(value)) {
      const at = [...path, key]
      if (hasMetadata && resourceFields.has(key)) copy[key] = resourceField(key, member, at)
      else if (declares(schema, key)) setKey(copy, key, visit(member, childOf(schema, key), at))
      else if (keepsUnknown) setKey(copy, key, member)
      else unknown.push({ path: at, known: Object.keys(schema?.properties ?? {}) })
    }
    return copy
  }

  return { value: visit(root, rootSchema, []), unknown, mistyped }
}

/** The index of the first step of a custom resource's path that the API server would drop, if there is one. */
export function prunedAt(root: Schema, path: Readonly<Path>): number | undefined {
  let schema: Schema | undefined = root
  let keepsUnknown = false
  for (const [index, step] of path.entries()) {
    keepsUnknown ||= preserves(schema)
    if (typeof step === 'string') {
      if ((index === 0 || isEmbedded(schema)) && resourceFields.has(step)) {
        const next = path[index + 1]
        const isKnown = next === undefined || Object.hasOwn(objectMetaShape.fields, next)
        return isKnown ? undefined : index + 1
      }
      if (!declares(schema, step)) return keepsUnknown ? undefined : index
      keepsUnknown = false
    }
    schema = childOf(schema, step)
  }
  return undefined
}
