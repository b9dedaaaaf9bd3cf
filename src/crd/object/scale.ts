import { getIn, isObject, type Json, type JsonObject } from '../../kube/json.ts'
import { typeOf } from '../decode.ts'
import type { ScalePaths } from '../definition.ts'
import { type FieldError, invalid, Place } from '../field-error.ts'
import { goJson } from '../go-json.ts'

const MAX_INT32 = 2 ** 31 - 1

const goTypes: Record<string, string> = {
  null: '<nil>',
  boolean: 'bool',
  integer: 'int64',
  number: 'float64',
  string: 'string',
  array: '[]interface {}',
  object: 'map[string]interface {}',
}

function accessorError(steps: string[], value: Json, wanted: string): string {
  const shown = value === null ? '<nil>' : typeof value === 'string' ? value : goJson(value)
  return `.${steps.join('.')} accessor error: ${shown} is of the type ${goTypes[typeOf(value)]}, expected ${wanted}`
}

function pathErrors(object: JsonObject, jsonPath: string, wanted: 'integer' | 'string'): FieldError[] {
  const steps = jsonPath.slice(1).split('.')
  const place = new Place(jsonPath, steps)
  const zero = wanted === 'string' ? '' : 0
  let value: Json | undefined = object
  for (const [index, step] of steps.entries()) {
    if (value === undefined || value === null) return []
    if (!isObject(value))
      return [invalid(place, zero, accessorError(steps.slice(0, index + 1), value, 'map[string]interface{}'))]
    value = getIn(value, [step])
  }
  if (value === undefined) return []
  if (typeOf(value) !== wanted)
    return [invalid(place, zero, accessorError(steps, value, `${goTypes[wanted]}`))]
  if (wanted === 'string') return []
  if (Number(value) < 0) return [invalid(place, value, 'should be a non-negative integer')]
  return Number(value) > MAX_INT32
    ? [invalid(place, value, `should be less than or equal to ${MAX_INT32}`)]
    : []
}

/** The fields that the scale subresource reads must fit a Scale object. */
export const scaleErrors = (object: JsonObject, scale: ScalePaths): FieldError[] => [
  ...(scale.specReplicasPath ? pathErrors(object, scale.specReplicasPath, 'integer') : []),
  ...(scale.statusReplicasPath ? pathErrors(object, scale.statusReplicasPath, 'integer') : []),
  ...(scale.labelSelectorPath ? pathErrors(object, scale.labelSelectorPath, 'string') : []),
]
