// Fields, keys and indexes at run time.

import { goText, goTypeOf } from '../library/conversions.ts'
import { SchemaList } from '../schema/schema-lists.ts'
import { withoutSchema } from '../schema/schema-values.ts'
import { ListValue, MapValue, NONE, Optional } from './collections.ts'
import { charge } from './meter.ts'
import { CelError, numberOf, type Result, typeNameOf, type Value } from './values.ts'

/** One link of a chain such as `a.b[0].?c`. `test` is the last field inside `has()`. */
export interface Link<Frame> {
  key: (frame: Frame) => Result
  mode: 'plain' | 'optional' | 'test'
}

function itemAt(list: ListValue, key: Value): Result | undefined {
  const index = numberOf(key)
  if (index === undefined) return new CelError(`unsupported index type '${typeNameOf(key)}' in list`)
  if (!Number.isInteger(Number(index)) || Number(index) >= 2 ** 64)
    return new CelError(`unsupported index value ${goText(key)} in list`)
  const item = list.items[Number(index)]
  const isRefused = item !== undefined && typeof key !== 'bigint' && list instanceof SchemaList
  return isRefused ? new CelError(`unsupported index: ${goText(key)}`) : item
}

function member(owner: Value, key: Value): Result | undefined {
  if (typeof key === 'object' && numberOf(key) === undefined)
    return new CelError(`invalid qualifier type: ${goTypeOf(key)}`)
  if (owner instanceof MapValue) return owner.find(key)
  return owner instanceof ListValue ? itemAt(owner, key) : undefined
}

const missing = (owner: Value, key: Value): CelError =>
  owner instanceof ListValue
    ? new CelError(`index out of bounds: ${goText(key)}`)
    : new CelError(`no such key: ${goText(key)}`, goText(key))

/** Once a chain is optional, it stays so to its end. Each link that is followed costs 1. */
export function follow<Frame>(start: Result, links: readonly Link<Frame>[], frame: Frame): Result {
  const isTest = links.at(-1)?.mode === 'test'
  let isOptional = start instanceof Optional
  let value = start
  if (start instanceof Optional) {
    if (start.value === undefined) return isTest ? false : NONE
    // cel-go 0.26 unwraps the Go value here, so `oldSelf.value()` under `optionalOldSelf` has no schema.
    value = withoutSchema(start.value)
    if (value instanceof CelError) {
      value = new CelError(`unsupported conversion to ref.Val: (*errors.errorString)${value.message}`)
      if (links.length === 0) return new Optional(value)
    }
  }
  for (const { key: keyOf, mode } of links) {
    if (value instanceof CelError) return value
    const key = keyOf(frame)
    const found = key instanceof CelError ? key : member(value, key)
    isOptional ||= mode === 'optional'
    if (found !== undefined || !isOptional) charge(1)
    if (found === undefined) {
      if (mode === 'test' || isOptional) return isTest ? false : NONE
      return missing(value, key as Value)
    }
    value = found
  }
  if (value instanceof CelError) return value
  return isTest || (isOptional ? new Optional(value) : value)
}
