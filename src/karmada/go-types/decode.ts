import { isObject, type Json, type JsonObject, type Path, setKey } from '../../kube/json.ts'
import { formatQuantity, quantityFromJson } from '../../kube/quantity.ts'
import { type Field, listEntryType, mapValueType, qualifiedName, type Struct, structOf } from './types.ts'

export interface UnknownKey {
  /** Ends in the key. */
  path: Path
  /** The keys that the Go type has there. */
  known: string[]
}

export interface DecodeError {
  /** Go's message. */
  error: string
  path: Path
}

/**
 * Go's `json.Unmarshal` into `type`, then `json.Marshal`: field names match in any case, unknown ones are dropped,
 * quantities are reprinted and empty fields are left out. Kubernetes' own decoder asks for `exactCase`.
 */
export function decode(
  value: Json,
  type: string,
  { exactCase = false } = {},
): { value: Json; unknown: UnknownKey[] } | DecodeError {
  const decoder = new Decoder(exactCase)
  const decoded = decoder.decode(value, type)
  return decoder.fatal ?? decoder.mismatch ?? { value: decoded, unknown: decoder.unknown }
}

const RFC_3339 =
  /^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])T\d\d?:[0-5]\d:[0-5]\d([.,]\d+)?(Z|[+-]\d\d:\d\d)$/

/** As Kubernetes prints a time: in UTC, to the second. */
export const formatTime = (milliseconds: number): string =>
  new Date(milliseconds).toISOString().replace(/\.\d+Z$/, 'Z')

function reprintTime(text: string): string | undefined {
  const time = Date.parse(text.replace(/T(\d):/, 'T0$1:').replace(',', '.'))
  return RFC_3339.test(text) && !Number.isNaN(time) ? formatTime(time) : undefined
}

class Decoder {
  readonly unknown: UnknownKey[] = []
  /** Go notes the first value of a wrong type and reads on, but stops at one that a type's own parser refuses. */
  mismatch?: DecodeError
  fatal?: DecodeError
  private readonly path: Path = []
  private readonly enclosing: { struct: string; field: Field }[] = []
  private readonly exactCase: boolean

  constructor(exactCase: boolean) {
    this.exactCase = exactCase
  }

  decode(value: Json, type: string): Json {
    if (value === null) return this.zero(type)
    const struct = structOf(type)
    if (struct) return isObject(value) ? this.struct(value, type, struct) : this.wrongType(value, type)
    const entryType = listEntryType(type)
    if (entryType) {
      if (!Array.isArray(value)) return this.wrongType(value, type)
      return value.map((entry, index) => this.child(index, entry, entryType))
    }
    const valueType = mapValueType(type)
    if (valueType) return isObject(value) ? this.map(value, valueType) : this.wrongType(value, type)
    return this.scalar(value, type)
  }

  private child(step: string | number, value: Json, type: string): Json {
    this.path.push(step)
    const decoded = this.decode(value, type)
    this.path.pop()
    return decoded
  }

  private struct(object: JsonObject, type: string, { fields, names }: Struct): JsonObject {
    const given = new Map<Field, Json>()
    for (const [key, value] of Object.entries(object)) {
      const field = fields.get(key.toLowerCase())
      if (!field || (this.exactCase && field.name !== key)) {
        this.unknown.push({ path: [...this.path, key], known: names })
      } else if (value !== null) {
        this.enclosing.push({ struct: type, field })
        given.set(field, this.child(key, value, field.type))
        this.enclosing.pop()
      }
    }
    const printed: JsonObject = {}
    for (const field of fields.values()) {
      const value = given.get(field)
      if (field.alwaysPrinted) printed[field.name] = value ?? this.zero(field.type)
      else if (value !== undefined && !isOmitted(value, field)) printed[field.name] = value
    }
    return printed
  }

  private map(object: JsonObject, valueType: string): JsonObject {
    const map: JsonObject = {}
    for (const [key, value] of Object.entries(object)) setKey(map, key, this.child(key, value, valueType))
    return map
  }

  private scalar(value: Json, type: string): Json {
    switch (type) {
      case 'any':
        return value
      case 'bool':
        return typeof value === 'boolean' ? value : this.wrongType(value, type)
      case 'int32':
      case 'int64':
        return this.integer(value, type)
      case 'IntOrString':
        return typeof value === 'string' ? value : this.integer(value, 'int32')
      case 'Quantity': {
        const quantity = quantityFromJson(value)
        return 'error' in quantity ? this.refuse(quantity.error) : formatQuantity(quantity)
      }
      case 'Time':
        if (typeof value !== 'string') return this.wrongType(value, 'string')
        return reprintTime(value) ?? this.refuse(`parsing time ${JSON.stringify(value)} as RFC 3339`)
      default:
        return typeof value === 'string' ? value : this.wrongType(value, type)
    }
  }

  private integer(value: Json, type: 'int32' | 'int64'): Json {
    if (typeof value !== 'number') return this.wrongType(value, type)
    const fits =
      type === 'int32' ? (value | 0) === value : Number.isInteger(value) && Math.abs(value) < 2 ** 63
    return fits ? value : this.wrongType(value, type, `number ${value}`)
  }

  private zero(type: string): Json {
    if (structOf(type)) return this.decode({}, type)
    if (listEntryType(type) || type === 'Time') return null
    if (type === 'bool') return false
    return type === 'Quantity' ? '0' : type.startsWith('int') ? 0 : ''
  }

  private wrongType(value: Json, type: string, found = jsonTypeOf(value)): null {
    const struct = this.enclosing.at(-1)?.struct.replace(/.*\./, '')
    const fields = this.enclosing
      .flatMap(({ field }) => [field.embeddedIn ?? [], field.name].flat())
      .join('.')
    const place = struct ? `struct field ${struct}.${fields}` : 'value'
    const error = `json: cannot unmarshal ${found} into Go ${place} of type ${qualifiedName(type)}`
    this.mismatch ??= { error, path: [...this.path] }
    return null
  }

  private refuse(error: string): null {
    this.fatal ??= { error, path: [...this.path] }
    return null
  }
}

function isOmitted(value: Json, field: Field): boolean {
  if (field.keepsZero || structOf(field.type)) return false
  return !value || (typeof value === 'object' && Object.keys(value).length === 0)
}

function jsonTypeOf(value: Json): string {
  if (Array.isArray(value)) return 'array'
  return typeof value === 'boolean' ? 'bool' : typeof value
}
