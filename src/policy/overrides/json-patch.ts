import { compileJSONPointer, immutableJSONPatch, parseJSONPointer } from 'immutable-json-patch'
import { getIn, isObject, type Json, type Path } from '../../kube/json.ts'
import type { Operator } from '../model.ts'

/** Costs one cluster its Work. The message is Karmada's, and quotes no value of the object. */
export class OverrideFailure extends Error {}

export interface Patch {
  operator: Operator
  path: string
  value?: Json
}

/** A negative index counts from the end. */
function indexIn(step: string, length: number): number | undefined {
  const index = /^[+-]?\d+$/.test(step) ? Number(step) : Number.NaN
  return index >= -length && index < length ? (index + length) % length : undefined
}

/**
 * One operation of JSON Patch. The library applies it; where it lands follows the Go library that Karmada uses,
 * which ignores what stands before the first slash and wants the key of a `replace` to exist.
 * `keyOf` gives a map's key for a step of the path.
 */
export function applyPatch(
  root: Json,
  { operator, path, value = null }: Patch,
  keyOf = (step: string) => step,
): Json {
  if (path === '' && operator !== 'remove') {
    if (typeof value === 'object' && value !== null) return value
    throw new OverrideFailure(`${operator} operation value must be object or array`)
  }
  const fail = (missing: string): never => {
    throw new OverrideFailure(
      `${operator} operation does not apply: doc is missing ${missing}: ${path}: missing value`,
    )
  }
  const steps = parseJSONPointer(path)
  const last = steps.pop() ?? fail('path')
  const at: Path = []
  for (const step of steps) {
    const holder = getIn(root, at)
    at.push(Array.isArray(holder) ? (indexIn(step, holder.length) ?? fail('path')) : keyOf(step))
  }

  const holder = getIn(root, at)
  if (Array.isArray(holder)) {
    const isAdded = operator === 'add'
    at.push(
      isAdded && last === '-'
        ? holder.length
        : (indexIn(last, holder.length + Number(isAdded)) ?? fail('key')),
    )
  } else if (isObject(holder)) {
    const mayBeNew = operator === 'add' || (operator === 'replace' && last === '')
    at.push(mayBeNew || Object.hasOwn(holder, keyOf(last)) ? keyOf(last) : fail('key'))
  } else fail('path')

  const pointer = compileJSONPointer(at.map(String))
  const op = operator === 'replace' && !Array.isArray(holder) ? 'add' : operator
  return immutableJSONPatch(root, [op === 'remove' ? { op, path: pointer } : { op, path: pointer, value }])
}
