import { formatPath, isObject, type Json, type JsonObject, type Path, setKey } from '../kube/json.ts'

/** The Go type that the API server decodes a value into. A function picks the type by looking at the value. */
export type Shape =
  | 'string'
  | 'boolean'
  | 'integer'
  | 'number'
  | 'anything'
  | { list: Shape }
  | { map: Shape }
  | { fields: Record<string, Shape> }
  | ((value: Json) => Shape)

export interface UnknownField {
  path: Path
  /** The names that would have been understood there. */
  known: string[]
}

export const unknownFieldWarning = ({ path }: UnknownField): string => `unknown field "${formatPath(path)}"`

export interface Decoded {
  /** A copy without unknown fields, null fields and values of the wrong type. */
  value: Json | undefined
  unknown: UnknownField[]
  mistyped: { path: Path; message: string }[]
}

/** OpenAPI's name for the type of a value. Integers beyond 2^53 are bigints, so a number that large was a float. */
export function typeOf(value: unknown): string {
  if (value === null) return 'null'
  if (Array.isArray(value)) return 'array'
  return typeof value === 'bigint' || Number.isSafeInteger(value) ? 'integer' : typeof value
}

const zeroValues: Record<string, Json> = { string: '', boolean: false, integer: 0, number: 0 }

const described = (type: string): string =>
  ({ array: 'a list', object: 'a map', integer: 'a whole number' })[type] ?? `a ${type}`

/** Decodes as the API server does: names are case-sensitive, and null stands for an unset field or a zero value. */
export function decode(root: Json, rootShape: Shape, rootPath: Path = []): Decoded {
  const unknown: Decoded['unknown'] = []
  const mistyped: Decoded['mistyped'] = []

  function visit(value: Json, shape: Shape, path: Path): Json | undefined {
    if (typeof shape === 'function') return visit(value, shape(value), path)
    if (shape === 'anything') return value
    const wanted = typeof shape === 'string' ? shape : 'list' in shape ? 'array' : 'object'
    if (value === null) return zeroValues[wanted] ?? (wanted === 'array' ? [] : {})
    const found = typeOf(value)
    if (found !== wanted && !(found === 'integer' && wanted === 'number')) {
      mistyped.push({ path, message: `must be ${described(wanted)}, not ${described(found)}` })
      return undefined
    }
    if (typeof shape === 'string') return typeof value === 'bigint' ? Number(value) : value
    if ('list' in shape) {
      const items = (value as Json[]).map((item, index) => visit(item, shape.list, [...path, index]))
      return items.filter((item) => item !== undefined)
    }
    const copy: JsonObject = {}
    for (const [key, member] of Object.entries(isObject(value) ? value : {})) {
      let decoded: Json | undefined
      if ('map' in shape) decoded = visit(member, shape.map, [...path, key])
      else if (!Object.hasOwn(shape.fields, key))
        unknown.push({ path: [...path, key], known: Object.keys(shape.fields) })
      else if (member !== null) decoded = visit(member, shape.fields[key] as Shape, [...path, key])
      if (decoded !== undefined) setKey(copy, key, decoded)
    }
    return copy
  }

  return { value: visit(root, rootShape, rootPath), unknown, mistyped }
}

/** Fields that all have one shape. */
export const fieldsOf = (shape: Shape, ...names: string[]): Record<string, Shape> =>
  Object.fromEntries(names.map((name) => [name, shape]))
