import type { Schema } from '../../kube/schema.ts'
import { NotChecked } from '../problems.ts'

export interface Type {
  /** As at run time: `int`, `list`, `google.protobuf.Duration`. */
  readonly name: string
  readonly params: readonly Type[]
  /** A `variable` stands for any one type. A `struct` may be null and has fields; an `opaque` may be null. */
  readonly kind?: 'variable' | 'struct' | 'opaque'
  readonly field?: (name: string) => Type | undefined
  /** For a struct, the node that it stands for. */
  readonly schema?: Schema
  /** How many types it is made of. */
  readonly weight: number
}

/** A chain of `map(x, {x: x})` doubles its type at every link. */
const MAX_WEIGHT = 1000

export function makeType(name: string, params: readonly Type[] = [], kind?: Type['kind']): Type {
  const weight = params.reduce((sum, param) => sum + param.weight, 1)
  if (weight > MAX_WEIGHT) throw new NotChecked('its types are nested too deeply')
  return { name, params, kind, weight }
}

export const DYN = makeType('dyn')
export const ERROR = makeType('!error!')
export const BOOL = makeType('bool')
export const INT = makeType('int')
export const STRING = makeType('string')
export const DURATION = makeType('google.protobuf.Duration', [], 'opaque')
export const TIMESTAMP = makeType('google.protobuf.Timestamp', [], 'opaque')

export const listOf = (item: Type): Type => makeType('list', [item])
export const mapOf = (key: Type, value: Type): Type => makeType('map', [key, value])
export const optionalOf = (value: Type): Type => makeType('optional_type', [value], 'opaque')

export const isOptional = (type: Type): boolean => type.name === 'optional_type'
export const isDyn = (type: Type): boolean => type.name === 'dyn'
export const paramOf = (type: Type, index = 0): Type => type.params[index] ?? DYN

export const isSameType = (a: Type, b: Type): boolean =>
  a === b ||
  (a.name === b.name &&
    a.params.length === b.params.length &&
    a.params.every((param, i) => isSameType(param, paramOf(b, i))))

const SHORT_NAMES = new Map([
  [DURATION.name, 'duration'],
  [TIMESTAMP.name, 'timestamp'],
  ['null_type', 'null'],
])

/** As in compile errors: `map(string, list(int))`. */
export const formatType = ({ name, params }: Type): string =>
  params.length > 0 ? `${name}(${params.map(formatType).join(', ')})` : (SHORT_NAMES.get(name) ?? name)

function namedType(name: string, params: Type[]): Type {
  if (name === 'duration') return DURATION
  if (name === 'timestamp') return TIMESTAMP
  if (name === 'optional') return optionalOf(params[0] ?? DYN)
  if (name === 'IP' || name === 'CIDR') return makeType(`net.${name}`, [], 'opaque')
  if (/^[A-Z]$/.test(name)) return makeType(name, [], 'variable')
  return /^[A-Z]/.test(name) ? makeType(`kubernetes.${name}`, [], 'struct') : makeType(name, params)
}

/** Reads the notation of signatures: `int, map<K, list<Quantity>>`, where one capital letter is a type variable. */
export function parseTypes(text: string): Type[] {
  const words: string[] = text.match(/\w+|[<>]/g) ?? []
  const read = (): Type[] => {
    const types: Type[] = []
    for (let word = words.shift(); word && word !== '>'; word = words.shift()) {
      types.push(namedType(word, words[0] === '<' && words.shift() ? read() : []))
    }
    return types
  }
  return read()
}
