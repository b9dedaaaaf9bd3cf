// The clauses of `'%d of %s'.format([...])`. The API server has an older version of them than a hub has.

import { formatExponent, formatFixed, formatPlain } from '../../kube/go/float.ts'
import { formatTime } from '../../kube/go/time.ts'
import { compareBytes, goQuote } from '../../kube/go-text.ts'
import { DURATION, TIMESTAMP } from '../checker/types.ts'
import { NotChecked } from '../problems.ts'
import { ListValue, MapValue } from '../runtime/collections.ts'
import { work, workOnText } from '../runtime/meter.ts'
import { Duration, Timestamp } from '../runtime/time-values.ts'
import {
  CelError,
  numberOf,
  type Result,
  TypeValue,
  typeNameOf,
  utf8,
  type Value,
} from '../runtime/values.ts'
import { durationText, goText } from './conversions.ts'

export interface Clause {
  /** The names of the types it takes. */
  takes: string[]
  /** The start of the error for any other type. */
  refusal: string
  write: (value: Value, precision: number) => string
}

export type Clauses = Record<string, Clause>

export class FormatFailure extends Error {}

export const refusalOf = (clause: Clause, typeName: string): string =>
  `${clause.refusal}, was given ${typeName}`

const INTEGERS = ['int', 'uint']
const PRINTABLE = [
  ...INTEGERS,
  'double',
  'bool',
  'string',
  'bytes',
  'list',
  'map',
  'type',
  'null_type',
  DURATION.name,
  TIMESTAMP.name,
]
const STRING_REFUSAL =
  'string clause can only be used on strings, bools, bytes, ints, doubles, maps, lists, types, durations, and timestamps'

const inBase =
  (base: number) =>
  (value: Value): string =>
    (numberOf(value) ?? Number(value)).toString(base)

function hex(value: Value): string {
  const bytes = typeof value === 'string' ? utf8(value) : value
  if (!(bytes instanceof Uint8Array)) return inBase(16)(value)
  work(bytes.length)
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')
}

/** Writes a value with `writeMember` for what is inside a list or a map. */
function writeAny(value: Value, colon: string, writeMember: (member: Value) => string): string {
  const member = (each: Result | undefined): string => {
    if (each instanceof CelError) throw new FormatFailure('no formatting function for error')
    const text = writeMember(each ?? null)
    workOnText(text.length + 80)
    return text
  }
  if (value instanceof ListValue) return `[${value.items.map(member).join(', ')}]`
  if (value instanceof MapValue) {
    const pairs = value.keys().map((key) => [member(key), member(value.find(key))] as const)
    return `{${pairs
      .sort(([a], [b]) => compareBytes(a, b))
      .map((pair) => pair.join(colon))
      .join(', ')}}`
  }
  if (value instanceof Duration) return durationText(value)
  if (value instanceof Timestamp) return formatTime(value)
  if (value instanceof Uint8Array) return new TextDecoder().decode(value)
  return value instanceof TypeValue ? value.name : goText(value)
}

/** Inside a list or a map, the older version writes values as CEL would spell them. */
function writeAsLiteral(value: Value): string {
  if (!PRINTABLE.includes(typeNameOf(value)))
    throw new FormatFailure(`no formatting function for ${typeNameOf(value)}`)
  if (typeof value === 'number')
    return Number.isFinite(value) ? formatFixed(value, 6) : goQuote(goText(value))
  const text = writeAny(value, ':', writeAsLiteral)
  if (typeof value === 'string') return goQuote(text)
  if (value instanceof Uint8Array) return `b${goQuote(text)}`
  if (value instanceof Duration) return `duration("${text}")`
  return value instanceof Timestamp ? `timestamp("${text}")` : text
}

/** The older version prints doubles for the en_US locale. */
const localised = (verb: string, write: (value: number, precision: number) => string): Clause => ({
  takes: ['double', 'string'],
  refusal: `${verb} clause can only be used on doubles`,
  write(value, precision) {
    if (typeof value === 'string' && !['NaN', 'Infinity', '-Infinity'].includes(value)) {
      throw new FormatFailure(refusalOf(this, 'string'))
    }
    const number = Number(value)
    return Number.isFinite(number) ? write(number, precision) : number.toLocaleString('en-US')
  },
})

const withCommas = (digits: string): string =>
  digits.replace(/\d+/, (whole) => BigInt(whole).toLocaleString('en-US'))

const writeHex = {
  takes: [...INTEGERS, 'string', 'bytes'],
  refusal: 'only integers, byte buffers, and strings can be formatted as hex',
}

export const SERVER_CLAUSES = {
  s: { takes: PRINTABLE, refusal: STRING_REFUSAL, write: (value) => writeAny(value, ':', writeAsLiteral) },
  d: { takes: INTEGERS, refusal: 'decimal clause can only be used on integers', write: inBase(10) },
  f: localised('fixed-point', (value, precision) => withCommas(formatFixed(value, precision))),
  e: localised('scientific', () => {
    throw new NotChecked('it formats a number with %e')
  }),
  b: {
    takes: [...INTEGERS, 'bool'],
    refusal: 'only integers and bools can be formatted as binary',
    write: inBase(2),
  },
  o: { takes: INTEGERS, refusal: 'octal clause can only be used on integers', write: inBase(8) },
  x: { ...writeHex, write: hex },
  X: { ...writeHex, write: (value) => hex(value).toUpperCase() },
} satisfies Clauses

function writePlainly(value: Value): string {
  if (!PRINTABLE.includes(typeNameOf(value)))
    throw new FormatFailure(`${STRING_REFUSAL}, was given ${typeNameOf(value)}`)
  if (typeof value === 'number') return Number.isFinite(value) ? formatPlain(value) : String(value)
  return writeAny(value instanceof Timestamp ? new Timestamp(value.nanos, 0) : value, ': ', writePlainly)
}

const numeric = (verb: string, write: Clause['write']): Clause => ({
  takes: [...INTEGERS, 'double'],
  refusal: `${verb} clause can only be used on ints, uints, and doubles`,
  write: (value, precision) => (Number.isFinite(Number(value)) ? write(value, precision) : String(value)),
})

const HUB_HEX_REFUSAL = 'only ints, uints, bytes, and strings can be formatted as hex'

export const HUB_CLAUSES: Clauses = {
  b: { ...SERVER_CLAUSES.b, refusal: 'only ints, uints, and bools can be formatted as binary' },
  o: { ...SERVER_CLAUSES.o, refusal: 'octal clause can only be used on ints and uints' },
  x: { ...SERVER_CLAUSES.x, refusal: HUB_HEX_REFUSAL },
  X: { ...SERVER_CLAUSES.X, refusal: HUB_HEX_REFUSAL },
  s: { takes: PRINTABLE, refusal: STRING_REFUSAL, write: writePlainly },
  d: numeric('decimal', writePlainly),
  f: numeric('fixed-point', (value, precision) => formatFixed(Number(value), precision)),
  e: numeric('scientific', (value, precision) => formatExponent(Number(value), precision)),
}
