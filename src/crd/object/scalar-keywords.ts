import { compileRegexp } from '../../kube/go/regexp.ts'
import { goFloat, goQuote } from '../../kube/go-text.ts'
import type { Json } from '../../kube/json.ts'
import type { Schema } from '../../kube/schema.ts'
import { typeOf } from '../decode.ts'
import { type FieldError, fieldError, invalid, notSupported, type Place, tooLong } from '../field-error.ts'
import { goJson } from '../go-json.ts'
import { formatCheck } from './formats.ts'

/** A value under a schema node. `name` is how kube-openapi's sentences refer to it. */
export interface Subject {
  value: Json
  schema: Schema
  name: string
  place: Place
}

export const causedBy = (schema: Schema, keyword: keyof Schema, error: FieldError): FieldError => ({
  ...error,
  cause: { schema, keys: [keyword] },
})

export const should = (subject: Subject, keyword: keyof Schema, shown: unknown, demand: string): FieldError =>
  causedBy(subject.schema, keyword, invalid(subject.place, shown, `${subject.name} in body should ${demand}`))

function wrongType(subject: Subject, keyword: keyof Schema, wanted: string, found: string): FieldError {
  const detail = `${subject.name} in body must be of type ${wanted}: ${goQuote(found)}`
  return causedBy(subject.schema, keyword, fieldError(subject.place, 'TypeInvalid', goQuote(found), detail))
}

/** kube-openapi lets a float count as whole when it is within a billionth of one, so 0.3 is a multiple of 0.1. */
function isNearlyWhole(value: number): boolean {
  if (!(Math.abs(value) <= Number.MAX_SAFE_INTEGER)) return false
  const whole = Math.trunc(value)
  return value === whole || (whole > 0 && (value - whole) / (value + whole) < 1e-9)
}

const goFormats: Record<string, string> = { integer: 'int64', number: 'float64' }

export function typeError(
  subject: Subject,
  types: string[],
  format: string | undefined,
): FieldError | undefined {
  const { value, schema } = subject
  const found = typeOf(value)
  const keyword = schema.type ? 'type' : 'x-kubernetes-int-or-string'
  const mismatch = (): FieldError => wrongType(subject, keyword, types.join(','), found)
  if (value === null) return types.length > 0 && !schema.nullable ? mismatch() : undefined

  const fits =
    types.includes(found) ||
    (found === 'integer' && types.includes('number')) ||
    (found === 'number' && types.includes('integer') && isNearlyWhole(value as number))
  if (fits) return undefined
  if (!format) return mismatch()
  if (found === 'string' || found === 'array')
    return types.includes('number') || types.includes('integer') ? mismatch() : undefined
  const foundFormat = goFormats[found] ?? ''
  return foundFormat === format ? mismatch() : wrongType(subject, 'format', format, foundFormat)
}

/** Only the first failure among the three keywords is reported. */
export function stringError(subject: Subject, text: string): FieldError | undefined {
  const { maxLength, minLength, pattern } = subject.schema
  const length = maxLength === undefined && minLength === undefined ? 0 : [...text].length
  if (maxLength !== undefined && length > maxLength)
    return causedBy(subject.schema, 'maxLength', tooLong(subject.place, maxLength))
  if (minLength !== undefined && length < minLength)
    return should(subject, 'minLength', text, `be at least ${minLength} chars long`)
  if (!pattern) return undefined
  const regexp = compileRegexp(pattern)
  if ('error' in regexp || regexp.test(text)) return undefined
  return should(subject, 'pattern', text, `match '${pattern}'`)
}

export const formatError = (subject: Subject, text: string, format: string): FieldError | undefined =>
  formatCheck(format)?.(text) === false ? wrongType(subject, 'format', format, text) : undefined

export function numberErrors(subject: Subject, value: number | bigint): FieldError[] {
  const { schema, name, place } = subject
  const errors: FieldError[] = []
  // An integer is compared in integers: Go cuts the fraction off the keyword's value, even under `type: number`.
  const isInteger = typeOf(value) === 'integer'
  const operand = (limit: number): number | bigint => (isInteger ? BigInt(Math.trunc(limit)) : limit)
  const show = (limit: number | bigint): string => (typeof limit === 'bigint' ? `${limit}` : goFloat(limit))

  if (schema.multipleOf !== undefined) {
    const factor = operand(schema.multipleOf)
    if (factor <= 0) {
      const detail = `factor MultipleOf declared for ${name} must be positive: ${show(factor)}`
      errors.push(causedBy(schema, 'multipleOf', invalid(place, factor, detail)))
    } else if (!isMultiple(value, factor)) {
      errors.push(should(subject, 'multipleOf', value, `be a multiple of ${show(factor)}`))
    }
  }
  for (const [keyword, isExclusive, side] of [
    ['minimum', schema.exclusiveMinimum, 'greater'],
    ['maximum', schema.exclusiveMaximum, 'less'],
  ] as const) {
    if (schema[keyword] === undefined) continue
    const limit = operand(schema[keyword])
    const [low, high] = keyword === 'minimum' ? [limit, value] : [value, limit]
    if (isExclusive ? low < high : low <= high) continue
    const demand = `be ${side} than ${isExclusive ? '' : 'or equal to '}${show(limit)}`
    errors.push(should(subject, keyword, value, demand))
  }
  return errors
}

function isMultiple(value: number | bigint, factor: number | bigint): boolean {
  if (typeof factor === 'bigint') return BigInt(value) % factor === 0n
  return isNearlyWhole(factor < 1 ? (1 / factor) * Number(value) : Number(value) / factor)
}

export function enumError({ value, schema, place }: Subject): FieldError | undefined {
  // Go converts the value to each choice's type before comparing, and null converts to nothing.
  const matches = (choice: Json): boolean => {
    if (typeof value === 'number' && typeOf(choice) === 'integer') return Math.trunc(value) === choice
    return typeof value === 'object' ? value !== null && goJson(value) === goJson(choice) : value === choice
  }
  if (!schema.enum?.length || schema.enum.some(matches)) return undefined
  const choices = schema.enum.map((choice) => (typeof choice === 'string' ? choice : goJson(choice)))
  return causedBy(schema, 'enum', notSupported(place, value, choices))
}
