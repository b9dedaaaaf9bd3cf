import type { Arguments, Caught, HostFunction, Library } from '../arguments.ts'
import { scanned } from '../meter.ts'
import { parseDecimal, parseInteger, trimBlanks } from '../numbers.ts'
import type { Entry } from '../values.ts'
import {
  checkValueCount,
  isFunction,
  isTruthy,
  LuaError,
  type LuaValue,
  RaisedValue,
  toLuaString,
  typeOf,
} from '../values.ts'

function nextEntry(args: Arguments): Entry | undefined {
  const table = args.table(1)
  const entry = table.next(args.get(2))
  if (entry) table.onRead?.(entry[0], args.line)
  return entry
}

const pairsStep: HostFunction = (args) => nextEntry(args) ?? []

const ipairsStep: HostFunction = (args) => {
  const table = args.table(1)
  const position = args.integer(2) + 1
  const value = table.list[position - 1]
  if (value === undefined) return []
  table.onRead?.(position, args.line)
  return [position, value]
}

const outcomeOf = (caught: Caught): LuaValue[] =>
  'error' in caught ? [false, caught.error] : [true, ...caught.values]

/** Text with a dot is read as a float whatever the base. Any other text must be a whole number. */
function readNumber(text: string, base: number | undefined): number | undefined {
  if (text.includes('.')) return parseDecimal(text)
  return base === undefined && /^0x/i.test(text)
    ? parseInteger(text.slice(2), 16)
    : parseInteger(text, base ?? 10)
}

export const base: Library = {
  assert(args) {
    if (!isTruthy(args.get(1))) throw new LuaError(args.optionalString(2, 'assertion failed!'))
    return args.values
  },
  error(args) {
    throw new RaisedValue(args.any(1), args.optionalInteger(2, 1))
  },
  ipairs: (args) => [ipairsStep, args.table(1), 0],
  next: (args) => nextEntry(args) ?? [undefined],
  pairs: (args) => [pairsStep, args.table(1), undefined],
  pcall(args) {
    const target = args.any(1)
    if (!isFunction(target)) return [false, `attempt to call a ${typeOf(target)} value`]
    return outcomeOf(args.host.protectedCall(target, args.values.slice(1)))
  },
  print(args) {
    args.host.printer.print(args.values, args.line)
    return []
  },
  /** gopher-lua's dump of its registers, which goes to the controller's standard error. */
  _printregs: () => [],
  select(args) {
    const selector = args.get(1)
    if (selector === '#') return [args.count - 1]
    if (typeof selector === 'string') args.fail(1, `invalid string '${selector}'`)
    if (typeof selector !== 'number') args.expected(1, 'number or string')
    const position = args.integer(1)
    const start = position < 0 ? args.count + position : position
    return start < 1 ? args.fail(1, 'index out of range') : args.values.slice(start)
  },
  tonumber(args) {
    const base = args.get(2) === undefined ? undefined : args.integer(2)
    const value = args.any(1)
    if (typeof value === 'string') return [readNumber(trimBlanks(scanned(value)), base)]
    return [typeof value === 'number' ? value : undefined]
  },
  tostring: (args) => [toLuaString(args.any(1))],
  type: (args) => [typeOf(args.any(1))],
  unpack(args) {
    const table = args.table(1)
    const first = args.optionalInteger(2, 1)
    const length = args.optionalInteger(3, table.length()) - first + 1
    checkValueCount(length)
    return Array.from({ length }, (_, offset) => table.list[first + offset - 1])
  },
  xpcall: (args) => outcomeOf(args.host.protectedCall(args.function(1), [], args.function(2))),
}
