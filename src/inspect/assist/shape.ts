import { structOf } from '../../karmada/go-types/types.ts'
import { kubeFunctions } from '../../karmada/guides/kube.ts'
import type { Json } from '../../kube/json.ts'
import type { Schema } from '../../kube/schema.ts'
import { type LibraryName, libraryNames } from '../../lua/names.ts'
import { Field } from '../../resource/field.ts'
import { EACH, type Steps } from '../../resource/steps.ts'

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

const modelOf = ({ samples, schema, goType }: Shape): Field => new Field({ seen: samples, schema, goType })

function inside(shape: Shape, step: Steps[number]): Shape {
  const { seen, schema, goType } = modelOf(shape).child(step)
  return { samples: seen.slice(0, maxSamples), reassigned: shape.reassigned, schema, goType }
}

export function keysOf(shape: Shape): string[] {
  if (shape.builtin) return builtinKeys(shape.builtin)
  return [...new Set([...modelOf(shape).keys, ...(structOf(shape.goType ?? '')?.names ?? [])])]
}

/** `key` is a name, or a list position from 1. */
export function fieldOf(shape: Shape, key: string | number): Shape {
  const { samples = [], builtin } = shape
  if (builtin) {
    const name = builtin === '_G' ? String(key) : `${builtin}.${key}`
    return builtinKeys(builtin).includes(String(key)) || isRefused(name) ? { builtin: name } : {}
  }
  if (typeof key === 'string') return inside(shape, key)
  return itemOf({ ...shape, samples: samples.filter(Array.isArray).map((list) => list.slice(key - 1, key)) })
}

/** Any item of a list, or value of a map. */
export const itemOf = (shape: Shape): Shape => inside(shape, EACH)
