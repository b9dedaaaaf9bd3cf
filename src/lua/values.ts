import type { Cause, LuaType } from './failure.ts'
import { Fields } from './fields.ts'
import {
  allocate,
  allocateStored,
  longString,
  noteStringRead,
  scanned,
  sizes,
  spendOnBytes,
  spendOnSlots,
} from './meter.ts'
import { formatNumber, parseNumber } from './numbers.ts'

/** `undefined` is nil, and a string holds bytes (see bytes.ts). */
export type LuaValue = undefined | boolean | number | string | LuaTable | LuaFunction | LuaUserdata

/** A function of the host. What it is called with is a matter for arguments.ts. */
export type LibraryFunction = (args: never) => LuaValue[]

/** A function written in Lua. */
export class ScriptFunction {
  /** As fengari holds it. */
  readonly closure: object

  constructor(closure: object) {
    this.closure = closure
  }
}

export type LuaFunction = LibraryFunction | ScriptFunction

/** A value that a script can only pass around. */
export class LuaUserdata {
  readonly content: unknown
  /** Of its content, in bytes. */
  readonly size: number

  constructor(content?: unknown, size = 0) {
    this.size = size
    this.content = content
  }
}

const listKeyLimit = 67108864

const isListKey = (key: LuaValue): key is number =>
  typeof key === 'number' && key > 0 && key < listKeyLimit && Number.isInteger(key)

function firstFilled(slots: readonly LuaValue[], start: number): number {
  let index = start
  while (index < slots.length && slots[index] === undefined) index++
  spendOnSlots(index - start)
  return index
}

/** Finding a long key compares it whole. */
function noteKey(key: LuaValue): void {
  if (typeof key !== 'string' || key.length <= longString) return
  noteStringRead(key.length)
  spendOnBytes(key.length, 'searched')
}

export type Entry = [key: LuaValue, value: LuaValue]

/** A table as gopher-lua keeps it, which decides `#` and the order of `pairs`. */
export class LuaTable {
  /** The values of the keys 1, 2, 3 and so on. A cleared slot stays. */
  list: LuaValue[] = []
  /** Called when the script, rather than the host, reads a key. */
  onRead?: (key: LuaValue, line: number) => void
  /** Called after a key is set, or without a key after the list has been rearranged. */
  onWrite?: (key?: LuaValue) => void
  private named?: Fields<LuaValue>

  constructor() {
    allocate(sizes.table)
  }

  /** The keys outside the list part, cleared ones too. */
  get fields(): { keys: readonly LuaValue[]; values: readonly LuaValue[] } {
    return this.named ?? { keys: [], values: [] }
  }

  get(key: LuaValue): LuaValue {
    noteKey(key)
    if (isListKey(key)) return this.list[key - 1]
    const place = this.named?.placeOf(key) ?? -1
    return place < 0 ? undefined : this.named?.values[place]
  }

  set(key: LuaValue, value: LuaValue): void {
    if (typeof value === 'string') allocateStored(value.length)
    if (isListKey(key)) {
      if (key > this.list.length) allocate((key - this.list.length) * sizes.slot)
      if (key > this.list.length + 1) this.list.length = key
      this.list[key - 1] = value
    } else this.setNamed(key, value)
    this.onWrite?.(key)
  }

  private setNamed(key: LuaValue, value: LuaValue): void {
    noteKey(key)
    this.named ??= new Fields()
    const place = this.named.placeOf(key)
    if (place >= 0) this.named.values[place] = value
    else if (value !== undefined) {
      if (typeof key === 'string') allocateStored(key.length)
      allocate(sizes.field)
      this.named.add(key, value)
    }
  }

  append(value: LuaValue): void {
    if (value !== undefined) this.set(this.length() + 1, value)
  }

  /** The highest list key that has a value, holes or not. */
  length(): number {
    let length = this.list.length
    while (length > 0 && this.list[length - 1] === undefined) length--
    spendOnSlots(this.list.length - length)
    return length
  }

  next(key: LuaValue): Entry | undefined {
    if (key !== undefined && !isListKey(key))
      return this.namedFrom(Math.max(this.named?.placeOf(key) ?? 0, 0) + 1)
    const start = key ?? 0
    const index = firstFilled(this.list, start)
    if (index < this.list.length) return [index + 1, this.list[index]]
    // When the list has shrunk below the key, gopher-lua skips the first of the other keys.
    return this.namedFrom(start > this.list.length ? 1 : 0)
  }

  entries(): Entry[] {
    const entries: Entry[] = []
    const { list } = this
    for (let at = firstFilled(list, 0); at < list.length; at = firstFilled(list, at + 1))
      entries.push([at + 1, list[at]])
    const { keys, values } = this.fields
    for (let at = firstFilled(values, 0); at < keys.length; at = firstFilled(values, at + 1))
      entries.push([keys[at], values[at]])
    return entries
  }

  /** A new table with the same keys and values, made without setting each. */
  copy(): LuaTable {
    const copy = new LuaTable()
    copy.list = this.list.slice()
    copy.named = this.named?.copy()
    return copy
  }

  private namedFrom(start: number): Entry | undefined {
    if (!this.named) return undefined
    const { keys, values } = this.named
    const place = firstFilled(values, start)
    return place < keys.length ? [keys[place], values[place]] : undefined
  }
}

export function tableOf(fields: Readonly<Record<string, LuaValue>>): LuaTable {
  const table = new LuaTable()
  for (const key in fields) table.set(key, fields[key])
  return table
}

export const isFunction = (value: LuaValue): value is LuaFunction =>
  typeof value === 'function' || value instanceof ScriptFunction

export const isTruthy = (value: LuaValue): boolean => value !== undefined && value !== false

export function typeOf(value: LuaValue): LuaType {
  if (value === undefined) return 'nil'
  if (value instanceof LuaTable) return 'table'
  if (value instanceof LuaUserdata) return 'userdata'
  return isFunction(value) ? 'function' : (typeof value as 'boolean' | 'number' | 'string')
}

const addresses = new WeakMap<object, string>()
let lastAddress = 0xc000100000

function addressOf(value: object): string {
  if (!addresses.has(value)) {
    lastAddress += 0x60
    addresses.set(value, `0x${lastAddress.toString(16)}`)
  }
  return addresses.get(value) as string
}

export function toLuaString(value: LuaValue): string {
  if (typeof value === 'string') return value
  if (typeof value === 'number') return formatNumber(value)
  if (value === undefined || typeof value === 'boolean') return String(value ?? 'nil')
  return `${typeOf(value)}: ${addressOf(value)}`
}

/** A numeric string becomes its number, and any other value stays as it is. */
export const coerceToNumber = (value: LuaValue): LuaValue =>
  typeof value === 'string' ? (parseNumber(scanned(value)) ?? value) : value

/** Raises a Lua error. The position of the running line is put before the message, which holds bytes. */
export class LuaError extends Error {
  override readonly cause: Cause | undefined

  constructor(message: string, cause?: Cause) {
    super(message)
    this.cause = cause
  }
}

/** A panic in Karmada's Go code: `pcall` catches it, but it has no position. */
export class GoPanic extends Error {}

/** What `error()` raises: any value, and for a string the call level whose position goes before it. */
export class RaisedValue extends Error {
  readonly value: LuaValue
  readonly level: number
  override readonly cause: Cause | undefined

  constructor(value: LuaValue, level: number, cause?: Cause) {
    super()
    this.cause = cause
    this.value = value
    this.level = level
  }
}

/** gopher-lua's stack has 5120 slots, of which a script's own frames take a few. */
const maxValues = 5114

export function checkValueCount(count: number): void {
  if (count > maxValues) throw new LuaError('registry overflow')
}
