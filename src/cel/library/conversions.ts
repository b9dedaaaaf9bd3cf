import { formatPlain, formatShortest, parseDouble } from '../../kube/go/float.ts'
import { formatTime, parseDuration, parseTime, SECOND, unixSeconds } from '../../kube/go/time.ts'
import { DURATION, TIMESTAMP } from '../checker/types.ts'
import { type Definition, define } from '../overloads.ts'
import { workOnText } from '../runtime/meter.ts'
import { Duration, type Timestamp, timestampOrOverflow } from '../runtime/time-values.ts'
import {
  CelError,
  Composite,
  INT_OVERFLOW,
  intOrOverflow,
  Opaque,
  type Result,
  TypeValue,
  typeNameOf,
  UINT_OVERFLOW,
  UnsignedInt,
  uintOrOverflow,
  utf8,
  type Value,
} from '../runtime/values.ts'

export const CONVERSIONS = [
  'bool',
  'bytes',
  'double',
  'duration',
  'dyn',
  'int',
  'string',
  'timestamp',
  'type',
  'uint',
]

const cannotConvert = (from: string, to: string): CelError =>
  new CelError(`type conversion error from '${from}' to '${to}'`)

/** A key or an index as it is shown in an error. */
export function goText(value: Value): string {
  if (typeof value === 'number') return formatShortest(value)
  return value instanceof Composite ? value.typeName : String(value)
}

const GO_TYPES = new Map([
  ['list', '*types.baseList'],
  ['map', '*types.baseMap'],
  ['type', '*types.Type'],
  ['optional_type', '*types.Optional'],
  ['null_type', 'types.Null'],
])

/** The Go type that an error names. */
export function goTypeOf(value: Value): string {
  const name = typeNameOf(value)
  const last = name.replace(/.*\./, '').replace(/^./, (first) => first.toUpperCase())
  return GO_TYPES.get(name) ?? `${value instanceof Opaque ? 'cel' : 'types'}.${last}`
}

function decodeUtf8(bytes: Uint8Array): string | CelError {
  workOnText(bytes.length)
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes)
  } catch {
    return new CelError('invalid UTF-8 in bytes, cannot convert to string')
  }
}

export const durationText = (duration: Duration): string => `${formatPlain(duration.seconds)}s`

/** A conversion from a string, whose parser gives undefined for text that it refuses. */
const fromText =
  (typeName: string, read: (text: string) => Result | undefined) =>
  (text: string): Result => {
    workOnText(text.length)
    return read(text) ?? cannotConvert('string', typeName)
  }

function readInteger(text: string, syntax: RegExp, wrap: (value: bigint) => Result): Value | undefined {
  const value = syntax.test(text) ? wrap(BigInt(text)) : undefined
  return value instanceof CelError ? undefined : value
}

const readBool = (text: string): boolean | undefined =>
  /^(?:[1tT]|true|True|TRUE)$/.test(text)
    ? true
    : /^(?:[0fF]|false|False|FALSE)$/.test(text)
      ? false
      : undefined

function readDuration(text: string): Duration | undefined {
  const nanos = parseDuration(text)
  return nanos === undefined ? undefined : new Duration(nanos)
}

function readTimestamp(text: string): Result | undefined {
  const time = parseTime(text, 'rfc3339')
  return 'error' in time ? undefined : timestampOrOverflow(time)
}

const same = (value: Value): Value => value

export const conversions = (): Definition[] => [
  define('dyn(A): dyn', same),
  define('type(A): type<A>', (value: Value) => new TypeValue(typeNameOf(value))),
  define(
    ['bool', 'bytes', 'double', 'duration', 'int', 'string', 'timestamp', 'uint'].map(
      (type) => `${type}(${type}): ${type}`,
    ),
    same,
  ),

  define('bool(string): bool', fromText('bool', readBool)),
  define('bytes(string): bytes', fromText('bytes', utf8)),

  define('double(int): double', Number),
  define('double(uint): double', ({ value }: UnsignedInt) => Number(value)),
  define('double(string): double', fromText('double', parseDouble)),

  define('int(double): int', (value: number) =>
    Math.abs(value) < 2 ** 63 ? BigInt(Math.trunc(value)) : INT_OVERFLOW,
  ),
  define('int(uint): int', ({ value }: UnsignedInt) => intOrOverflow(value)),
  define('int(duration): int', ({ nanos }: Duration) => nanos),
  define('int(timestamp): int', ({ nanos }: Timestamp) => unixSeconds(nanos)),
  define(
    'int(string): int',
    fromText('int', (text) => readInteger(text, /^[-+]?0*\d{1,19}$/, intOrOverflow)),
  ),

  define('uint(double): uint', (value: number) =>
    value >= 0 && value < 2 ** 64 ? new UnsignedInt(BigInt(Math.trunc(value))) : UINT_OVERFLOW,
  ),
  define('uint(int): uint', uintOrOverflow),
  define(
    'uint(string): uint',
    fromText('uint', (text) => readInteger(text, /^0*\d{1,20}$/, uintOrOverflow)),
  ),

  define(
    ['string(bool): string', 'string(double): string', 'string(int): string', 'string(uint): string'],
    goText,
  ),
  define('string(bytes): string', decodeUtf8),
  define('string(duration): string', durationText),
  define('string(timestamp): string', formatTime),

  define('duration(string): duration', fromText(DURATION.name, readDuration)),
  define('timestamp(int): timestamp', (seconds: bigint) =>
    timestampOrOverflow({ nanos: seconds * SECOND, offset: 0 }),
  ),
  define('timestamp(string): timestamp', fromText(TIMESTAMP.name, readTimestamp)),
]

/** cel-go 0.26 declares it and cannot run it; later releases drop it. */
export const durationOfInt = (): Definition =>
  define('duration(int): duration', () => cannotConvert('int', DURATION.name))
