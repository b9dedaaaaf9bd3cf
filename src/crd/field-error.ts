import { compareBytes, goFloat, goQuote } from '../kube/go-text.ts'
import type { Path } from '../kube/json.ts'
import type { Schema } from '../kube/schema.ts'
import { typeOf } from './decode.ts'
import { goJson } from './go-json.ts'

/** A field under both of its names: as the API server writes it, and as a path in the user's document. */
export class Place {
  static readonly root = new Place('', [])

  readonly field: string
  readonly path: Path

  constructor(field: string, path: Path) {
    this.field = field
    this.path = path
  }

  /** `written` is where the field stands in the document, when that is not under the server's name for it. */
  child(name: string, written: Path = [name]): Place {
    return new Place(this.field ? `${this.field}.${name}` : name, [...this.path, ...written])
  }

  /** A list item or a map value. */
  at(step: string | number): Place {
    return new Place(`${this.field}[${step}]`, [...this.path, step])
  }
}

/** The keyword or rule of the CRD behind an error in an object. */
export interface Cause {
  schema: Schema
  keys: Path
}

const labels = {
  Invalid: 'Invalid value',
  TypeInvalid: 'Invalid value',
  Required: 'Required value',
  Forbidden: 'Forbidden',
  Duplicate: 'Duplicate value',
  NotSupported: 'Unsupported value',
  TooLong: 'Too long',
  TooMany: 'Too many',
  Internal: 'Internal error',
}

export type ErrorType = keyof typeof labels

export interface FieldError {
  place: Place
  type: ErrorType
  message: string
  cause?: Cause
}

export const fieldError = (place: Place, type: ErrorType, ...details: string[]): FieldError => ({
  place,
  type,
  message: [labels[type], ...details.filter(Boolean)].join(': '),
})

function formatValue(value: unknown): string {
  if (typeof value === 'string') return goQuote(value)
  return typeOf(value) === 'number' ? goFloat(value as number) : goJson(value)
}

export const invalid = (place: Place, value: unknown, detail: string): FieldError =>
  fieldError(place, 'Invalid', formatValue(value), detail)

export const required = (place: Place, detail = ''): FieldError => fieldError(place, 'Required', detail)

export const forbidden = (place: Place, detail: string): FieldError => fieldError(place, 'Forbidden', detail)

export const duplicate = (place: Place, value: unknown): FieldError =>
  fieldError(place, 'Duplicate', formatValue(value))

export const notSupported = (place: Place, value: unknown, supported: readonly string[]): FieldError =>
  fieldError(
    place,
    'NotSupported',
    formatValue(value),
    `supported values: ${supported.map(goQuote).join(', ')}`,
  )

export const tooLong = (place: Place, most: number): FieldError =>
  fieldError(place, 'TooLong', `may not be more than ${most} ${most === 1 ? 'byte' : 'bytes'}`)

export const tooMany = (place: Place, count: number, most: number): FieldError =>
  fieldError(place, 'TooMany', String(count), `must have at most ${most} ${most === 1 ? 'item' : 'items'}`)

export const fieldOf = ({ place }: { place: Place }): string => place.field || '<nil>'

export const describeError = (error: FieldError): string => `${fieldOf(error)}: ${error.message}`

/** For a sentence of our own, in which `<nil>` would mean nothing. */
export const describePlainly = (error: FieldError): string =>
  error.place.field ? describeError(error) : error.message

/** Without repeats, by field and then message. The API server's own order follows Go's maps and varies. */
export const inOrder = (errors: FieldError[]): FieldError[] =>
  [...new Map(errors.map((error) => [describeError(error), error])).values()].sort(
    (a, b) => compareBytes(fieldOf(a), fieldOf(b)) || compareBytes(a.message, b.message),
  )
