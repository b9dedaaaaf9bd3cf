import { listEntryType, mapValueType, structOf } from '../../karmada/go-types/types.ts'
import { kubeFunctions } from '../../karmada/guides/kube.ts'
import { getIn, isObject, type Json } from '../../kube/json.ts'
import { childOf, type Schema } from '../../kube/schema.ts'
import { type LibraryName, libraryNames } from '../../lua/names.ts'

/** What is known of a Lua value without running the script. */
export interface Shape {
  /** The values that it has in the samples. */
  samples?: Json[]
  /** It comes from a name that the script assigns again, so `samples` tell its fields but not its value. */
  reassigned?: boolean
  schema?: Schema
  /** The Go type that Karmada decodes it into, or from. */
  goType?: string
  /** Its full name if it is a library or part of one: `string`, `kube.resourceAdd`. */
  builtin?: string
  /** Our own words about it. */
  description?: string
}

/** Enough items of a list to show which fields its items have. */
const maxSamples = 50

export const isKnown = (shape: Shape): boolean =>
  Boolean(shape.samples?.length || shape.schema || shape.goType || shape.builtin)

export const isString = ({ samples, schema, goType }: Shape): boolean =>
  typeof samples?.[0] === 'string' || schema?.type === 'string' || goType === 'string'

const present = (values: (Json | undefined)[]): Json[] =>
  values.filter((value) => value !== undefined && value !== null).slice(0, maxSamples)

const namesOf = (library: string) =>
  Object.hasOwn(libraryNames, library) ? libraryNames[library as LibraryName] : undefined

export function isRefused(builtin: string): boolean {
  const [name = '', library = '_G'] = builtin.split('.').reverse()
  return namesOf(library)?.refused.includes(name) ?? false
}

function builtinKeys(library: string): string[] {
  if (library === 'kube') return Object.keys(kubeFunctions)
  return namesOf(library)?.working.filter((name) => !name.startsWith('_')) ?? []
}

export function keysOf({ samples = [], schema, goType, builtin }: Shape): string[] {
  if (builtin) return builtinKeys(builtin)
  const sampled = samples.flatMap((sample) => (isObject(sample) ? Object.keys(sample) : []))
  const typed = (goType && structOf(goType)?.names) || []
  return [...new Set([...sampled, ...Object.keys(schema?.properties ?? {}), ...typed])]
}

/** `key` is a name, or a list position from 1. */
export function fieldOf(shape: Shape, key: string | number): Shape {
  const { samples = [], schema, goType = '', builtin } = shape
  if (builtin) {
    const name = builtin === '_G' ? String(key) : `${builtin}.${key}`
    return builtinKeys(builtin).includes(String(key)) || isRefused(name) ? { builtin: name } : {}
  }
  if (typeof key === 'number')
    return { ...itemOf(shape), samples: present(samples.map((sample) => getIn(sample, [key - 1]))) }
  return {
    samples: present(samples.map((sample) => getIn(sample, [key]))),
    reassigned: shape.reassigned,
    schema: childOf(schema, key),
    goType: structOf(goType)?.fields.get(key.toLowerCase())?.type ?? mapValueType(goType),
  }
}

/** Any item of a list, or value of a map. */
export function itemOf({ samples = [], reassigned, schema, goType = '' }: Shape): Shape {
  return {
    samples: present(
      samples.flatMap((sample) => (typeof sample === 'object' ? Object.values(sample ?? {}) : [])),
    ),
    reassigned,
    schema: childOf(schema, 0) ?? childOf(schema, ''),
    goType: listEntryType(goType) ?? mapValueType(goType),
  }
}
