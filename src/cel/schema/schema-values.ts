import { decodeBase64, parseDateTime, parseLooseDuration } from '../../kube/go/strfmt.ts'
import { parseTime } from '../../kube/go/time.ts'
import { isObject, type JsonObject } from '../../kube/json.ts'
import { childOf, mapValuesOf, type Schema } from '../../kube/schema.ts'
import { NotChecked } from '../problems.ts'
import { asInteger, fromJson, JsonMap, MapValue } from '../runtime/collections.ts'
import { equals } from '../runtime/compare.ts'
import { work, workOnText } from '../runtime/meter.ts'
import { Duration, Timestamp } from '../runtime/time-values.ts'
import { CelError, NO_OVERLOAD, type Result, type Value } from '../runtime/values.ts'
import { escapeName, unescapeName } from './escaping.ts'
import { SchemaList, schemaList } from './schema-lists.ts'
import { withResourceFields } from './schema-types.ts'

/** An object with properties hides nulls and undeclared fields, and is read by escaped names. */
export class SchemaMap extends JsonMap {
  constructor(
    json: JsonObject,
    private readonly schema: Schema,
  ) {
    super(json, (member, name) => fromSchema(member, childOf(schema, name) ?? {}))
  }

  override keys(): Value[] {
    if (mapValuesOf(this.schema)) return this.allNames()
    work(this.size)
    return this.allNames()
      .filter((name) => childOf(this.schema, name))
      .map((name) => escapeName(name) ?? name)
  }

  override find(key: Value): Result | undefined {
    if (typeof key !== 'string') return NO_OVERLOAD
    const isStruct = !mapValuesOf(this.schema)
    const name = isStruct ? unescapeName(key) : key
    if (name === undefined || !childOf(this.schema, name)) return undefined
    return isStruct && this.json[name] === null ? undefined : super.find(name)
  }

  override equals(other: Value): boolean | CelError {
    if (!(other instanceof MapValue)) return NO_OVERLOAD
    if (other.size !== this.size) return false
    for (const name of this.allNames()) {
      const same = childOf(this.schema, name)
        ? this.hasSame(name, other)
        : this.hasSameUndeclared(name, other)
      if (same !== true) return same
    }
    return true
  }

  private hasSame(name: string, other: MapValue): boolean | CelError {
    const [ours, theirs] = [this.find(name), other.find(name)]
    return ours === undefined || theirs === undefined ? ours === theirs : equals(ours, theirs)
  }

  /** The server compares an undeclared field only if both sides have it. */
  private hasSameUndeclared(name: string, other: MapValue): boolean | CelError {
    if (!(other instanceof SchemaMap)) return NO_OVERLOAD
    return !Object.hasOwn(other.json, name) || equals(fromJson(this.json[name]), fromJson(other.json[name]))
  }
}

function fromString(text: string, format: string | undefined): Result {
  const invalid = (what: string, error: string) => new CelError(`Invalid ${what} ${text}: ${error}`)
  if (format) workOnText(text.length)
  if (format === 'duration') {
    const nanos = parseLooseDuration(text)
    return nanos === undefined
      ? invalid('duration', `unable to parse ${text} as duration`)
      : new Duration(nanos)
  }
  if (format === 'date' || format === 'date-time') {
    const time = format === 'date' ? parseTime(text, 'date') : parseDateTime(text)
    return 'error' in time
      ? invalid(`${format} formatted string`, time.error)
      : new Timestamp(time.nanos, time.offset)
  }
  if (format !== 'byte') return text
  const bytes = decodeBase64(text)
  return 'error' in bytes ? invalid('byte formatted string', bytes.error) : bytes
}

function goTypeOfJson(json: unknown): string {
  if (asInteger(json) !== undefined) return 'int64'
  if (typeof json === 'object') return Array.isArray(json) ? '[]interface {}' : 'map[string]interface {}'
  return typeof json === 'number' ? 'float64' : typeof json === 'boolean' ? 'bool' : 'string'
}

/** A value as its schema types it. Only an old object, which is never validated, can be of the wrong type. */
export function fromSchema(json: unknown, schema: Schema): Result {
  const invalid = (detail: string) => new CelError(`invalid data, ${detail}`)
  const expected = (type: string) => invalid(`expected ${type}, got ${goTypeOfJson(json)}`)
  if (json === null) return schema.nullable ? null : invalid('got null for schema with nullable=false')
  if (schema['x-kubernetes-int-or-string']) {
    if (typeof json === 'string') return json
    return asInteger(json) ?? invalid('expected XIntOrString value to be either a string or integer')
  }
  switch (schema.type) {
    case 'object':
      if (!isObject(json)) return invalid('expected a map for the provided schema with type=object')
      return new SchemaMap(
        json,
        schema['x-kubernetes-embedded-resource'] ? withResourceFields(schema) : schema,
      )
    case 'array':
      if (!Array.isArray(json)) return invalid('expected an array for the provided schema with type=array')
      return schemaList(
        json,
        json.map((item) => fromSchema(item, schema.items ?? {})),
        schema,
      )
    case 'string':
      return typeof json === 'string' ? fromString(json, schema.format) : expected('string')
    case 'number':
      return typeof json === 'number' || typeof json === 'bigint' ? Number(json) : expected('float')
    case 'integer':
      return asInteger(json) ?? expected('int')
    case 'boolean':
      return typeof json === 'boolean' ? json : expected('bool')
  }
  if (schema['x-kubernetes-preserve-unknown-fields']) return fromJson(json)
  throw new NotChecked('it reads a field whose schema has no type')
}

/** The value as plain JSON would give it: no escaped names, formats, doubles from whole numbers or list types. */
export const withoutSchema = (value: Result): Result =>
  value instanceof SchemaMap || value instanceof SchemaList ? fromJson(value.json) : value
