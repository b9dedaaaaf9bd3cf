import { getIn, isObject, type Json } from '../kube/json.ts'
import { childOf, mapValuesOf, propertyOf, type Schema } from '../kube/schema.ts'

export const eachItem = Symbol('each item of a list')
const eachEntry = Symbol('each value of a map')
export type Step = string | typeof eachItem | typeof eachEntry

/** A place in a resource, as the pasted object and the CRD describe it together. */
export interface Field {
  path: Step[]
  /** The last key of the path, so a list's items have the list's name. */
  name: string
  /** What the object has there: several values below a list, none if only the CRD knows the field. */
  values: Json[]
  schema?: Schema
}

export const isKey = (step: Step | undefined): step is string => typeof step === 'string'
export const loopsIn = (path: readonly Step[]): number => path.filter((step) => !isKey(step)).length
export const startsWith = (path: readonly Step[], prefix: readonly Step[]): boolean =>
  prefix.every((step, i) => path[i] === step)

export const describePath = (path: readonly Step[]): string =>
  path
    .map((step, i) => (step === eachItem ? '[]' : `${i > 0 ? '.' : ''}${isKey(step) ? step : '*'}`))
    .join('')

/** OpenAPI's name for the type. The object's word counts for more than the CRD's. */
export function typeOf({ values: [value], schema }: Field): string | undefined {
  if (value === undefined) return schema?.type
  if (Array.isArray(value)) return 'array'
  return Number.isInteger(value) ? 'integer' : typeof value
}

const present = (values: (Json | undefined)[]): Json[] =>
  values.filter((value) => value !== undefined && value !== null)

export function child(field: Field, key: string): Field {
  const values = present(field.values.map((value) => getIn(value, [key])))
  // A map may have any key, which is no sign that it has this one.
  const schema = (values.length > 0 ? childOf : propertyOf)(field.schema, key)
  return { path: [...field.path, key], name: key, values, schema }
}

export const fieldAt = (root: Field, keys: readonly string[]): Field => keys.reduce(child, root)

export const itemsOf = (field: Field): Field => ({
  ...field,
  path: [...field.path, eachItem],
  values: present(field.values.filter(Array.isArray).flat()),
  schema: field.schema?.items,
})

/** Without a CRD only its name tells a map, such as `tfReplicaSpecs`, from an object with fixed keys. */
function isMap({ name, values, schema }: Field): boolean {
  if (schema?.properties || mapValuesOf(schema)) return !schema?.properties
  const entries = values.filter(isObject).flatMap(Object.values)
  return /(specs|groups|pools|statuses|states?)$/i.test(name) && entries.length > 0 && entries.every(isObject)
}

export function childrenOf(field: Field): Field[] {
  const type = typeOf(field)
  if (type === 'array') return [itemsOf(field)]
  if (type !== 'object') return []
  const objects = field.values.filter(isObject)
  if (isMap(field)) {
    const values = present(objects.flatMap(Object.values))
    return [{ ...field, path: [...field.path, eachEntry], values, schema: mapValuesOf(field.schema) }]
  }
  const keys = new Set([...objects.flatMap(Object.keys), ...Object.keys(field.schema?.properties ?? {})])
  return [...keys].map((key) => child(field, key))
}

export const isConditionList = (field: Field): boolean =>
  field.name === 'conditions' &&
  typeOf(field) === 'array' &&
  typeOf(child(itemsOf(field), 'type')) === 'string' &&
  typeOf(child(itemsOf(field), 'status')) !== undefined

export const hasGenerations = (conditions: Field): boolean =>
  typeOf(child(itemsOf(conditions), 'observedGeneration')) === 'integer'

/** What one object has at a path. */
export const valuesAt = (root: Json | undefined, path: readonly Step[]): Json[] =>
  path.reduce<Json[]>(
    (values, step) =>
      present(
        values.flatMap((value) =>
          isKey(step) ? [getIn(value, [step])] : typeof value === 'object' ? Object.values(value ?? {}) : [],
        ),
      ),
    present([root]),
  )

/** Nothing that a customization needs lies deeper than this. */
const MAX_STEPS = 12

/** `field` and everything below it. The inside of a field is left out when `enters` says no. */
export const descendants = (field: Field, enters: (field: Field) => boolean = () => true): Field[] =>
  field.path.length < MAX_STEPS && enters(field)
    ? [field, ...childrenOf(field).flatMap((inner) => descendants(inner, enters))]
    : [field]

/** `ClusterRunning`, `app-ready` and `NOT_READY` as lower-case words. */
export const wordsOf = (text: string): string[] =>
  text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g)?.map((word) => word.toLowerCase()) ?? []

export const texts = (values: readonly Json[] = []): string[] =>
  values.filter((value) => typeof value === 'string')
