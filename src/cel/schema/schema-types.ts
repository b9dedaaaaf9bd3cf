import { mapValuesOf, propertyOf, type Schema } from '../../kube/schema.ts'
import {
  BOOL,
  DURATION,
  DYN,
  INT,
  listOf,
  makeType,
  mapOf,
  STRING,
  TIMESTAMP,
  type Type,
} from '../checker/types.ts'
import { utf8 } from '../runtime/values.ts'
import { escapeName, RESERVED_WORDS, unescapeName } from './escaping.ts'

/** The API server's limit on a request, which bounds whatever a schema does not. */
const REQUEST_BYTES = 3 * 1024 * 1024

/** Pretends that a node has this `maxLength`, `maxItems` or `maxProperties`. */
export type Bounds = ReadonlyMap<Schema, number>

/** A schema node as CEL sees it. */
export interface Declared {
  schema: Schema
  type: Type
  /** The bytes of its smallest JSON. */
  minSize: number
  /** A list's items or a map's values. */
  element?: Declared
  /** A field by its escaped name. */
  field?: (name: string) => Declared | undefined
}

/** The schema of `kind`, `metadata.name` and so on. It is not part of any CRD, so no bound can be set on it. */
export const IMPLIED_STRING: Schema = { type: 'string' }
const IMPLIED_METADATA: Schema = {
  type: 'object',
  properties: { name: IMPLIED_STRING, generateName: IMPLIED_STRING },
}

/** Unless a resource declares all four fields that rules can see, its own declarations of them are ignored. */
export function withResourceFields(schema: Schema): Schema {
  const metadata = propertyOf(schema, 'metadata')
  const strings = [
    ...['kind', 'apiVersion'].map((name) => propertyOf(schema, name)),
    ...['name', 'generateName'].map((name) => propertyOf(metadata, name)),
  ]
  if (metadata?.type === 'object' && strings.every((field) => field?.type === 'string')) return schema
  const implied = { kind: IMPLIED_STRING, apiVersion: IMPLIED_STRING, metadata: IMPLIED_METADATA }
  return { ...schema, properties: { ...schema.properties, ...implied } }
}

const SCALARS = new Map([
  ['boolean', { type: BOOL, minSize: 4 }],
  ['integer', { type: INT, minSize: 1 }],
  ['number', { type: makeType('double'), minSize: 1 }],
  ['string', { type: STRING, minSize: 2 }],
])

const FORMATS = new Map<string | undefined, { type: Type; minSize: number; maxSize?: number }>([
  ['byte', { type: makeType('bytes'), minSize: 2 }],
  ['duration', { type: DURATION, minSize: 3, maxSize: 32 }],
  ['date', { type: TIMESTAMP, minSize: 12, maxSize: 12 }],
  ['date-time', { type: TIMESTAMP, minSize: 21, maxSize: 32 }],
])

const formatOf = (schema: Schema) => (schema.type === 'string' ? FORMATS.get(schema.format) : undefined)

const declareChild = (schema: Schema | undefined, typeName: string): Declared | undefined =>
  schema && declare(schema, schema['x-kubernetes-embedded-resource'] ?? false, typeName)

function declareStruct(schema: Schema, typeName: string): Declared {
  const known = new Map<string, Declared | undefined>()
  const property = (name: string): Declared | undefined => {
    if (!known.has(name))
      known.set(name, declareChild(propertyOf(schema, name), `${typeName}.${escapeName(name)}`))
    return known.get(name)
  }
  const field = (escaped: string): Declared | undefined => {
    const name = unescapeName(escaped)
    return name !== undefined && escapeName(name) === escaped ? property(name) : undefined
  }
  let minSize = 2
  for (const name of new Set(schema.required)) {
    const child = property(name)
    if (child && (child.schema.default ?? null) === null) minSize += utf8(name).length + child.minSize + 4
  }
  const fieldType = (name: string) => field(RESERVED_WORDS.has(name) ? `__${name}__` : name)?.type
  return { schema, type: { ...makeType(typeName, [], 'struct'), field: fieldType, schema }, minSize, field }
}

/** Undefined for a node that rules cannot see. The server ends the root's type name with a random number. */
export function declare(schema: Schema, isResource: boolean, typeName = 'selfType'): Declared | undefined {
  if (schema['x-kubernetes-int-or-string']) return { schema, type: DYN, minSize: 1 }
  if (schema.type === 'array') {
    const element = declareChild(schema.items, `${typeName}.@idx`)
    return element && { schema, type: listOf(element.type), minSize: 2, element }
  }
  if (schema.type !== 'object') {
    const scalar = formatOf(schema) ?? SCALARS.get(schema.type ?? '')
    return scalar && { schema, type: scalar.type, minSize: scalar.minSize }
  }
  if (!mapValuesOf(schema)) return declareStruct(isResource ? withResourceFields(schema) : schema, typeName)
  const element = declareChild(mapValuesOf(schema), `${typeName}.@elem`)
  return element && { schema, type: mapOf(STRING, element.type), minSize: 2, element }
}

const longestChoice = (schema: Schema): number | undefined =>
  schema.type === 'string' && schema.enum?.length && !formatOf(schema)
    ? schema.enum.reduce<number>(
        (most, choice) => Math.max(most, typeof choice === 'string' ? utf8(choice).length : 0),
        0,
      )
    : undefined

function boundOf(schema: Schema): number | undefined {
  if (schema.type === 'array') return schema.maxItems
  return schema.type === 'object' ? schema.maxProperties : schema.maxLength
}

/** Whether a node's size comes from the schema and not from the limit on a request. */
export const hasBound = (schema: Schema): boolean =>
  (boundOf(schema) ?? formatOf(schema)?.maxSize ?? longestChoice(schema)) !== undefined

/** The most items, entries or bytes that the cost estimate assumes. Undefined for a type without a size. */
export function maxSizeOf({ schema, type, element }: Declared, bounds?: Bounds): bigint | undefined {
  const fixed = formatOf(schema)?.maxSize
  if (fixed) return BigInt(fixed)
  if (!element && !['string', 'bytes', 'dyn'].includes(type.name)) return undefined
  const bound = bounds?.get(schema) ?? boundOf(schema)
  // `maxLength` counts code points, of up to four bytes each.
  if (bound !== undefined) return BigInt(Math.max(bound, 0)) * (element || type.name === 'bytes' ? 1n : 4n)
  const bytesEach = element ? element.minSize + (type.name === 'list' ? 1 : 6) : 1
  return BigInt(longestChoice(schema) ?? Math.floor((REQUEST_BYTES - 2) / bytesEach))
}

/** How often a node can occur in one request. */
export const maxCardinality = (schema: Schema, isResource: boolean): bigint =>
  BigInt(Math.floor(REQUEST_BYTES / ((declare(schema, isResource)?.minSize ?? 0) + 1)))
