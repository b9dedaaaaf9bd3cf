import type { Effort } from '../cel/runtime/meter.ts'
import { isObject, type Json, type JsonObject, setKey } from '../kube/json.ts'
import { childOf, type Schema } from '../kube/schema.ts'
import { goStruct } from './go-json.ts'
import { MAX_STORED_BYTES } from './request/request-size.ts'

const isForbiddenNull = (value: Json, schema: Schema | undefined): schema is Schema =>
  value === null && schema !== undefined && !schema.nullable

const STEPS_PER_BYTE = 10

/** Defaults inside the items of a default multiply. */
export class DefaultsTooLarge extends Error {}

/**
 * A copy with defaults filled in, parents first. A null that the schema does not allow takes the default too;
 * without one it is dropped from an object, and stays in a list to fail its type check.
 */
export function withDefaults(root: Json, rootSchema: Schema | undefined, effort?: Effort): Json {
  let added = 0

  function fill(value: Json, schema: Schema, key = ''): Json {
    const bytes = key.length + goStruct(value).length
    added += bytes
    if (effort) effort.steps += bytes * STEPS_PER_BYTE
    if (added > MAX_STORED_BYTES)
      throw new DefaultsTooLarge('its defaults add more than 1.5 MiB, which is Rulepad’s limit and etcd’s')
    return visit(value, schema)
  }

  function visit(value: Json, schema: Schema | undefined): Json {
    if (!schema) return value
    if (isForbiddenNull(value, schema) && schema.default !== undefined) return fill(schema.default, schema)
    if (Array.isArray(value)) return value.map((item) => visit(item, schema.items))
    if (!isObject(value)) return value

    const copy: JsonObject = {}
    for (const [key, member] of Object.entries(value)) {
      const child = childOf(schema, key)
      const defaulted = visit(member, child)
      if (!isForbiddenNull(defaulted, child)) setKey(copy, key, defaulted)
    }
    for (const [key, property] of Object.entries(schema.properties ?? {})) {
      if (property.default !== undefined && !Object.hasOwn(copy, key))
        setKey(copy, key, fill(property.default, property, key))
    }
    return copy
  }

  return visit(root, rootSchema)
}
