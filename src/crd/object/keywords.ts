import { goQuote } from '../../kube/go-text.ts'
import { isObject, type Json, type JsonObject, type Path } from '../../kube/json.ts'
import { childOf, propertyOf, type Schema } from '../../kube/schema.ts'
import { type FieldError, invalid, Place, required, tooMany } from '../field-error.ts'
import { formatCheck, isEnforced } from './formats.ts'
import type { Pair } from './pair.ts'
import {
  causedBy,
  enumError,
  formatError,
  numberErrors,
  type Subject,
  should,
  stringError,
  typeError,
} from './scalar-keywords.ts'

interface KeywordOptions {
  /** Where the value stands, when it is not a whole object. */
  base?: Place
  /** For an update: errors in unchanged values are forgiven. */
  pair?: Pair
  /** A default is checked against its schema as written: every format counts, and int-or-string is no type. */
  isDefault?: boolean
}

/** `score` counts the checks that were made, as kube-openapi does to pick the closest of several failed branches. */
interface Judgement {
  errors: FieldError[]
  score: number
}

function add(outcome: Judgement, { errors, score }: Judgement): void {
  for (const error of errors) outcome.errors.push(error)
  outcome.score += score
}

const single = (error: FieldError | undefined, score: number): Judgement => ({
  errors: error ? [error] : [],
  score,
})

const isValid = ({ errors }: Judgement): boolean => errors.length === 0

const closest = (branches: Judgement[]): Judgement =>
  branches.reduce((best, branch) => (branch.score > best.score ? branch : best))

/** Checks a value against the OpenAPI keywords of its schema. */
export function keywordErrors(root: Json, rootSchema: Schema, options: KeywordOptions = {}): FieldError[] {
  const { base = Place.root, isDefault = false } = options

  function placeOf(name: string, path: Path): Place {
    const field = [base.field, name.replace(/^\./, '')].filter(Boolean).join('.')
    return new Place(field, path)
  }

  function check(value: Json, schema: Schema, name: string, path: Path, pair?: Pair): Judgement {
    const subject: Subject = { value, schema, name, place: placeOf(name, path) }
    const isIntOrString = schema['x-kubernetes-int-or-string'] && !isDefault
    const types = isIntOrString ? ['integer', 'string'] : schema.type ? [schema.type] : []
    const format = isDefault || isEnforced(schema.format) ? schema.format : undefined
    const outcome = single(enumError(subject), 0)

    if (value === null || types.length > 0 || format) {
      const error = typeError(subject, types, format)
      add(outcome, single(error, (error ? 0 : 1) + (value === null ? 0 : 1)))
    }
    if (value !== null) {
      outcome.score += 4
      checkBranches(subject, outcome)
      if (typeof value === 'string') {
        add(outcome, single(stringError(subject, value), 1))
        if (format && formatCheck(format)) add(outcome, single(formatError(subject, value, format), 1))
      } else if (Array.isArray(value)) checkList(subject, value, outcome, pair)
      else if (isObject(value)) checkObject(subject, value, outcome, pair)
      else if (typeof value !== 'boolean') add(outcome, { errors: numberErrors(subject, value), score: 2 })
    }
    return !isValid(outcome) && pair?.isUnchanged ? { errors: [], score: outcome.score } : outcome
  }

  function checkBranches({ value, schema, name, place }: Subject, outcome: Judgement): void {
    const attempt = (branch: Schema): Judgement => check(value, branch, name, place.path)
    const fail = (keyword: keyof Schema, demand: string): void => {
      const error = invalid(new Place(base.field, place.path), '', `${goQuote(name)} must ${demand}`)
      outcome.errors.push(causedBy(schema, keyword, error))
    }
    if (schema.anyOf?.length) {
      const branches = schema.anyOf.map(attempt)
      const chosen = branches.find(isValid)
      if (!chosen) fail('anyOf', 'validate at least one schema (anyOf)')
      add(outcome, chosen ?? closest(branches))
    }
    if (schema.oneOf?.length) {
      const branches = schema.oneOf.map(attempt)
      const valid = branches.filter(isValid)
      const found = valid.length === 0 ? 'none valid' : `${valid.length} valid alternatives`
      if (valid.length !== 1) fail('oneOf', `validate one and only one schema (oneOf). Found ${found}`)
      if (valid.length <= 1) add(outcome, valid[0] ?? closest(branches))
    }
    if (schema.allOf?.length) {
      const branches = schema.allOf.map(attempt)
      for (const branch of branches) add(outcome, branch)
      const note = branches.some(isValid) ? '' : '. None validated'
      if (!branches.every(isValid)) fail('allOf', `validate all the schemas (allOf)${note}`)
    }
    if (schema.not && isValid(attempt(schema.not))) fail('not', 'not validate the schema (not)')
  }

  function checkList(subject: Subject, items: Json[], outcome: Judgement, pair?: Pair): void {
    const { schema, name, place } = subject
    for (const [index, item] of items.entries()) {
      if (!schema.items) break
      add(outcome, check(item, schema.items, `${name}[${index}]`, [...place.path, index], pair?.child(index)))
    }
    add(outcome, { errors: countErrors(subject, items.length, 'Items'), score: 2 })
  }

  function checkObject(subject: Subject, object: JsonObject, outcome: Judgement, pair?: Pair): void {
    const { schema, name, place } = subject
    const members = Object.entries(object)
    add(outcome, { errors: countErrors(subject, members.length, 'Properties'), score: 1 })
    for (const [key, member] of members) {
      const child = childOf(schema, key)
      const path = [...place.path, key]
      if (child) {
        const childName = name === '' && propertyOf(schema, key) ? key : `${name}.${key}`
        const isType = name === '' && (key === 'apiVersion' || key === 'kind')
        add(outcome, check(member, child, childName, path, isType ? undefined : pair?.child(key)))
      } else if (schema.additionalProperties === false) {
        const error = invalid(placeOf(name, path), key, `${name}.${key} in body is a forbidden property`)
        outcome.errors.push(causedBy(schema, 'additionalProperties', error))
      }
    }
    for (const [index, key] of (schema.required ?? []).entries()) {
      if (Object.hasOwn(object, key)) continue
      const error = required(placeOf(`${name}.${key}`, [...place.path, key]))
      outcome.errors.push({ ...error, cause: { schema, keys: ['required', index] } })
    }
  }

  return check(root, rootSchema, '', base.path, options.pair).errors
}

function countErrors(subject: Subject, count: number, of: 'Items' | 'Properties'): FieldError[] {
  const { schema, place } = subject
  const [least = 0, most = Infinity] = [schema[`min${of}`], schema[`max${of}`]]
  const errors: FieldError[] = []
  if (count < least)
    errors.push(should(subject, `min${of}`, count, `have at least ${least} ${of.toLowerCase()}`))
  if (count > most) errors.push(causedBy(schema, `max${of}`, tooMany(place, count, most)))
  return errors
}
