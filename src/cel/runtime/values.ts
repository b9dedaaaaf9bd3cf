import { workOnText } from './meter.ts'

/** `int` is a bigint and `double` a number. */
export type Value = null | boolean | bigint | number | string | Uint8Array | UnsignedInt | Composite

export class UnsignedInt {
  constructor(readonly value: bigint) {}

  /** So that `String` and `Number` take it as they take an int. */
  [Symbol.toPrimitive](): bigint {
    return this.value
  }
}

/** An error is a value that `||`, `&&` and the quantifiers may overlook. */
export class CelError {
  constructor(
    readonly message: string,
    /** For "no such key". */
    readonly missingKey?: string,
  ) {}
}

export type Result = Value | CelError

export const NO_OVERLOAD = new CelError('no such overload')

/** Any value that is not a bool, a number or text. */
export abstract class Composite {
  abstract readonly typeName: string
  abstract equals(other: Value): boolean | CelError

  /** The size that run-time costs go by. */
  get size(): number {
    return 1
  }
}

export class TypeValue extends Composite {
  readonly typeName = 'type'

  constructor(readonly name: string) {
    super()
  }

  equals(other: Value): boolean {
    return other instanceof TypeValue && other.name === this.name
  }
}

/** A library's own value, such as a URL. It cannot be compared with anything else. */
export class Opaque<Content> extends Composite {
  constructor(
    readonly typeName: string,
    readonly content: Content,
    private readonly isSame: (a: Content, b: Content) => boolean,
  ) {
    super()
  }

  equals(other: Value): boolean | CelError {
    const isAlike = other instanceof Opaque && other.typeName === this.typeName
    return isAlike ? this.isSame(this.content, other.content) : NO_OVERLOAD
  }
}

export function typeNameOf(value: Value): string {
  switch (typeof value) {
    case 'boolean':
      return 'bool'
    case 'bigint':
      return 'int'
    case 'number':
      return 'double'
    case 'string':
      return 'string'
  }
  if (value === null) return 'null_type'
  if (value instanceof Composite) return value.typeName
  return value instanceof Uint8Array ? 'bytes' : 'uint'
}

export const INT_OVERFLOW = new CelError('integer overflow')
export const UINT_OVERFLOW = new CelError('unsigned integer overflow')

export const intOrOverflow = (value: bigint): bigint | CelError =>
  BigInt.asIntN(64, value) === value ? value : INT_OVERFLOW

export const uintOrOverflow = (value: bigint): UnsignedInt | CelError =>
  BigInt.asUintN(64, value) === value ? new UnsignedInt(value) : UINT_OVERFLOW

/** The number that an int, a uint or a double holds. */
export function numberOf(value: Result): bigint | number | undefined {
  if (typeof value === 'bigint' || typeof value === 'number') return value
  return value instanceof UnsignedInt ? value.value : undefined
}

export const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text)

/** Strings are measured in code points. */
export function sizeOf(value: Result): number {
  if (typeof value === 'string') {
    workOnText(value.length)
    return value.length - (value.match(/[\ud800-\udbff][\udc00-\udfff]/g)?.length ?? 0)
  }
  if (value instanceof Uint8Array) return value.length
  return value instanceof Composite ? value.size : 1
}
