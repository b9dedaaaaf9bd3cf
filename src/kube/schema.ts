import type { Json, Path } from './json.ts'

/** One entry of `x-kubernetes-validations`. */
export interface ValidationRule {
  rule?: string
  message?: string
  messageExpression?: string
  reason?: string
  fieldPath?: string
  optionalOldSelf?: boolean
}

/** A node of a CRD's `openAPIV3Schema`, under OpenAPI's own key names. Treat it as read-only: it is cached. */
export interface Schema {
  type?: string
  format?: string
  title?: string
  description?: string
  default?: Json
  nullable?: boolean
  enum?: Json[]

  properties?: Record<string, Schema>
  required?: string[]
  additionalProperties?: Schema | boolean
  minProperties?: number
  maxProperties?: number

  items?: Schema
  minItems?: number
  maxItems?: number
  uniqueItems?: boolean

  pattern?: string
  minLength?: number
  maxLength?: number

  minimum?: number
  maximum?: number
  exclusiveMinimum?: boolean
  exclusiveMaximum?: boolean
  multipleOf?: number

  allOf?: Schema[]
  anyOf?: Schema[]
  oneOf?: Schema[]
  not?: Schema

  'x-kubernetes-preserve-unknown-fields'?: boolean
  'x-kubernetes-embedded-resource'?: boolean
  'x-kubernetes-int-or-string'?: boolean
  'x-kubernetes-list-type'?: string
  'x-kubernetes-list-map-keys'?: string[]
  'x-kubernetes-map-type'?: string
  'x-kubernetes-validations'?: ValidationRule[]
}

/** A declared property. Own keys only, so `constructor` is a name like any other. */
export const propertyOf = (schema: Schema | undefined, name: string): Schema | undefined =>
  schema?.properties && Object.hasOwn(schema.properties, name) ? schema.properties[name] : undefined

/** The schema of a map's values. */
export const mapValuesOf = (schema: Schema | undefined): Schema | undefined =>
  typeof schema?.additionalProperties === 'object' ? schema.additionalProperties : undefined

/** The schema of a list item, a property or a map value. */
export const childOf = (schema: Schema | undefined, step: string | number): Schema | undefined =>
  typeof step === 'number' ? schema?.items : (propertyOf(schema, step) ?? mapValuesOf(schema))

export const schemaAt = (root: Schema, path: Readonly<Path>): Schema | undefined =>
  path.reduce<Schema | undefined>(childOf, root)
