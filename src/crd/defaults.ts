import { isObject, type Json, type JsonObject, setKey } from '../kube/json.ts'
import { childOf, type Schema } from '../kube/schema.ts'

const isForbiddenNull = (value: Json, schema: Schema | undefined): schema is Schema =>
  value === null && schema !== undefined && !schema.nullable

/**
 * A copy with defaults filled in, parents first. A null that the schema does not allow takes the default too;
 * without one it is dropped from an object, and stays in a list to fail its type check.
 */
export function withDefaults(value: Json, schema: Schema | undefined): Json {
  if (!schema) return value
  if (isForbiddenNull(value, schema) && schema.default !== undefined)
    return withDefaults(schema.default, schema)
  if (Array.isArray(value)) return value.map((item) => withDefaults(item, schema.items))
  if (!isObject(value)) return value

  const copy: JsonObject = {}
  for (const [key, member] of Object.entries(value)) {
    const child = childOf(schema, key)
    const defaulted = withDefaults(member, child)
    if (!isForbiddenNull(defaulted, child)) setKey(copy, key, defaulted)
  }
  for (const [key, property] of Object.entries(schema.properties ?? {})) {
    if (property.default !== undefined && !Object.hasOwn(copy, key))
      setKey(copy, key, withDefaults(property.default, property))
  }
  return copy
}
