import { isObject, type JsonObject } from '../../kube/json.ts'
import { equals } from './compare.ts'
import { work } from './meter.ts'
import { CelError, Composite, numberOf, type Result, sizeOf, type Value } from './values.ts'

export class ListValue extends Composite {
  readonly typeName = 'list'

  /** An item that does not fit its schema is an error, which shows only when the item is used. */
  constructor(readonly items: Result[]) {
    super()
  }

  override get size(): number {
    return this.items.length
  }

  equals(other: Value): boolean | CelError {
    if (!(other instanceof ListValue) || other.size !== this.size) return false
    return this.items.every((item, i) => equals(item, other.items[i] ?? null) !== false)
  }

  contains(value: Result): boolean | CelError {
    return this.items.some((item) => equals(value, item) === true)
  }

  concat(other: ListValue): ListValue {
    work(this.size + other.size)
    return this.size === 0 ? other : new ListValue(this.items.concat(other.items))
  }
}

/** A map or an object: at run time CEL does not tell them apart. */
export abstract class MapValue extends Composite {
  readonly typeName = 'map'

  abstract override get size(): number
  abstract keys(): Value[]
  abstract find(key: Value): Result | undefined

  equals(other: Value): boolean | CelError {
    if (!(other instanceof MapValue) || other.size !== this.size) return false
    return this.keys().every((key) => {
      const theirs = other.find(key)
      return theirs !== undefined && equals(this.find(key) ?? null, theirs) !== false
    })
  }
}

/** Numbers of different types are the same key when they are equal. */
function identity(key: Value): unknown {
  const number = numberOf(key)
  return typeof number === 'number' && Number.isInteger(number) ? BigInt(number) : (number ?? key)
}

/** A map that an expression builds. */
export class EntryMap extends MapValue {
  private readonly entries = new Map<unknown, [Value, Result]>()

  get size(): number {
    return this.entries.size
  }

  keys(): Value[] {
    work(this.size)
    return Array.from(this.entries.values(), ([key]) => key)
  }

  find(key: Value): Result | undefined {
    return this.entries.get(identity(key))?.[1]
  }

  set(key: Value, value: Result): void {
    this.entries.set(identity(key), [key, value])
  }

  delete(key: Value): void {
    this.entries.delete(identity(key))
  }
}

/** An object of the input, whose members are converted when they are first read. */
export class JsonMap extends MapValue {
  private readonly converted = new Map<string, Result>()
  private names: string[] | undefined

  constructor(
    readonly json: JsonObject,
    private readonly convert: (json: unknown, name: string) => Result,
  ) {
    super()
  }

  get size(): number {
    return this.allNames().length
  }

  keys(): Value[] {
    return this.allNames()
  }

  find(key: Value): Result | undefined {
    if (typeof key !== 'string' || !Object.hasOwn(this.json, key)) return undefined
    if (!this.converted.has(key)) this.converted.set(key, this.convert(this.json[key], key))
    return this.converted.get(key)
  }

  protected allNames(): string[] {
    this.names ??= Object.keys(this.json)
    return this.names
  }
}

/** JSON that has no schema. Kubernetes decodes a whole number as an int, and plain Go as a double. */
export function fromJson(json: unknown, wholeNumbers: 'int' | 'double' = 'int'): Value {
  work(1)
  if (Array.isArray(json)) return new ListValue(json.map((item) => fromJson(item, wholeNumbers)))
  if (isObject(json)) return new JsonMap(json, (member) => fromJson(member, wholeNumbers))
  return wholeNumbers === 'int' ? (asInteger(json) ?? (json as Value)) : (json as Value)
}

export function asInteger(json: unknown): bigint | undefined {
  if (typeof json === 'bigint') return json
  return typeof json === 'number' && Number.isInteger(json) && Math.abs(json) < 2 ** 63
    ? BigInt(json)
    : undefined
}

export class Optional extends Composite {
  readonly typeName = 'optional_type'

  constructor(readonly value?: Result) {
    super()
  }

  override get size(): number {
    return this.value === undefined ? 1 : sizeOf(this.value)
  }

  equals(other: Value): boolean | CelError {
    if (!(other instanceof Optional)) return false
    if (this.value === undefined || other.value === undefined) return this.value === other.value
    return equals(this.value, other.value)
  }
}

export const NONE = new Optional()

/** The first error among some values. */
export const firstError = (values: readonly Result[]): CelError | undefined =>
  values.find((value) => value instanceof CelError)
