import { isDyn, paramOf, parseTypes, type Type } from './checker/types.ts'
import type { Need } from './releases.ts'
import { ListValue } from './runtime/collections.ts'
import { CelError, type Result, typeNameOf, type Value } from './runtime/values.ts'

/** It is given the values that its signatures name, the target of a method first. */
type Implementation = (...args: never[]) => Result

/** A row of a library: its signatures, such as `string.split(string): list<string>`, and what they run. */
export interface Definition {
  signatures: string | string[]
  run: Implementation
  /** It takes values of any type, and itself refuses the wrong ones. */
  unguarded?: boolean
  need?: Need
}

export interface Overload extends Omit<Definition, 'signatures'> {
  name: string
  isMethod: boolean
  params: Type[]
  result: Type
}

export const define = (signatures: Definition['signatures'], run: Implementation): Definition => ({
  signatures,
  run,
})

export const unguarded = (signatures: Definition['signatures'], run: Implementation): Definition => ({
  signatures,
  run,
  unguarded: true,
})

export const needing = (need: Need, definitions: Definition[]): Definition[] =>
  definitions.map((definition) => ({ need, ...definition }))

/** A function in a namespace is written `sets::contains`, to tell it from a method. */
function parseSignature(signature: string): Pick<Overload, 'name' | 'isMethod' | 'params' | 'result'> {
  const [, target, name = '', params = '', result = ''] =
    /^(?:([\w<>, ]+)\.)?(.+)\((.*)\): (.+)$/.exec(signature) ?? []
  return {
    name: name.replace('::', '.'),
    isMethod: target !== undefined,
    params: parseTypes(`${target ?? ''} ${params}`),
    result: parseTypes(result)[0] as Type,
  }
}

export function indexByName(definitions: readonly Definition[]): Map<string, Overload[]> {
  const byName = new Map<string, Overload[]>()
  for (const { signatures, ...rest } of definitions) {
    for (const signature of [signatures].flat()) {
      const overload = { ...rest, ...parseSignature(signature) }
      byName.set(overload.name, [...(byName.get(overload.name) ?? []), overload])
    }
  }
  return byName
}

/** Of a list, only the first item is looked at. */
function hasType(value: Result, type: Type): boolean {
  if (isDyn(type) || type.kind === 'variable') return true
  if (value instanceof CelError || typeNameOf(value) !== type.name) return false
  return !(value instanceof ListValue) || value.size === 0 || hasType(value.items[0] ?? null, paramOf(type))
}

/** Runs the first overload that takes these values. Behind `dyn`, none may. */
export function dispatch(name: string, overloads: readonly Overload[], args: Value[]): Result {
  for (const { run, params, unguarded } of overloads) {
    if (unguarded || params.every((param, i) => hasType(args[i] ?? null, param))) {
      return (run as (...values: Value[]) => Result)(...args)
    }
  }
  return new CelError(`no such overload: ${name}(${args.map(typeNameOf).join(', ')})`)
}
