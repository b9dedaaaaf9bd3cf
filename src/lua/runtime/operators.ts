import { partOf, toText } from '../bytes.ts'
import { allocateJoined, checkStringLength, noteStringRead, spend, spendOnBytes } from '../meter.ts'
import { modulo, olderModulo, power } from '../numbers.ts'
import { coerceToNumber, LuaError, LuaTable, type LuaValue, toLuaString, typeOf } from '../values.ts'

const maxKeyLength = 1000

export class NotIndexable extends LuaError {
  readonly base: LuaValue
  readonly key: LuaValue

  constructor(base: LuaValue, key: LuaValue) {
    super(`attempt to index a non-table object(${typeOf(base)}) with key '${toLuaString(key)}'`, {
      kind: 'index',
      type: typeOf(base),
      key: toText(partOf(toLuaString(key), 0, maxKeyLength)),
    })
    this.base = base
    this.key = key
  }
}

export function store(base: LuaValue, key: LuaValue, value: LuaValue): undefined {
  if (!(base instanceof LuaTable)) throw new NotIndexable(base, key)
  if (key === undefined || Number.isNaN(key))
    throw new LuaError(`table index is ${toLuaString(key)}`, { kind: 'key', type: typeOf(key) })
  base.set(key, value)
}

const operationNames = {
  '+': 'add',
  '-': 'sub',
  '*': 'mul',
  '/': 'div',
  '%': 'mod',
  '^': 'pow',
  '..': 'concat',
}

const cannotPerform = (operator: keyof typeof operationNames, left: LuaValue, right: LuaValue): LuaError =>
  new LuaError(
    `cannot perform ${operationNames[operator]} operation between ${typeOf(left)} and ${typeOf(right)}`,
    { kind: 'binary', operator, types: [typeOf(left), typeOf(right)] },
  )

type Binary = (left: LuaValue, right: LuaValue) => LuaValue

const calculating =
  (operator: keyof typeof operationNames, compute: (a: number, b: number) => number): Binary =>
  (left, right) => {
    const a = coerceToNumber(left)
    const b = coerceToNumber(right)
    if (typeof a !== 'number' || typeof b !== 'number') throw cannotPerform(operator, a, b)
    return compute(a, b)
  }

function checkComparable(left: LuaValue, right: LuaValue): void {
  if (typeof left === typeof right && (typeof left === 'number' || typeof left === 'string')) return
  throw new LuaError(`attempt to compare ${typeOf(left)} with ${typeOf(right)}`, {
    kind: 'compare',
    types: [typeOf(left), typeOf(right)],
  })
}

function noteCompared(left: string, right: string): void {
  noteStringRead(left.length)
  noteStringRead(right.length)
  spendOnBytes(Math.min(left.length, right.length), 'copied')
}

export function lessThan(left: LuaValue, right: LuaValue): boolean {
  checkComparable(left, right)
  if (typeof left === 'string' && typeof right === 'string') noteCompared(left, right)
  return (left as number | string) < (right as number | string)
}

export function equals(left: LuaValue, right: LuaValue): boolean {
  if (typeof left === 'string' && typeof right === 'string' && left.length === right.length)
    noteCompared(left, right)
  return left === right
}

const atMost: Binary = (left, right) => lessThan(left, right) || left === right

export const arithmetic = {
  '+': calculating('+', (a, b) => a + b),
  '-': calculating('-', (a, b) => a - b),
  '*': calculating('*', (a, b) => a * b),
  '/': calculating('/', (a, b) => a / b),
  '%': calculating('%', modulo),
  '^': calculating('^', power),
}

export const olderArithmetic = { ...arithmetic, '%': calculating('%', olderModulo) }

function negate(value: LuaValue): number {
  const number = coerceToNumber(value)
  if (typeof number !== 'number')
    throw new LuaError('__unm undefined', { kind: 'unary', operator: '-', type: typeOf(value) })
  return -number
}

export function notCallable(value: LuaValue): never {
  throw new LuaError('attempt to call a non-function object', { kind: 'call', type: typeOf(value) })
}

export const metamethods: Record<string, Binary> = {
  __unm: negate,
  __add: arithmetic['+'],
  __sub: arithmetic['-'],
  __mul: arithmetic['*'],
  __div: arithmetic['/'],
  __lt: lessThan,
  __le: atMost,
  __call: notCallable,
}

export function lengthOf(value: LuaValue): number {
  if (typeof value === 'string') return value.length
  if (value instanceof LuaTable) return value.length()
  throw new LuaError('__len undefined', { kind: 'unary', operator: '#', type: typeOf(value) })
}

export const isText = (value: LuaValue): value is string | number =>
  typeof value === 'string' || typeof value === 'number'

/** Works from the right, so an error names the rightmost pair that cannot be joined. */
export function concat(values: readonly LuaValue[]): string {
  spend(values.length)
  let right = values.at(-1)
  let longest = typeof right === 'string' ? right.length : 0
  for (let index = values.length - 2; index >= 0; index--) {
    const left = values[index]
    if (!isText(left) || !isText(right)) throw cannotPerform('..', left, right)
    const [head, tail] = [toLuaString(left), toLuaString(right)]
    checkStringLength(head.length + tail.length)
    longest = Math.max(longest, head.length)
    right = head + tail
  }
  const result = toLuaString(right)
  allocateJoined(result.length, longest)
  return result
}
