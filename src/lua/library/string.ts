import type { Arguments, HostFunction, Library } from '../arguments.ts'
import { fromByteArray, partOf, toByteArray, toBytes, toText } from '../bytes.ts'
import { allocateString, noteStringRead, scanned, sizes } from '../meter.ts'
import { toInteger } from '../numbers.ts'
import { checkValueCount, GoPanic, isTruthy, LuaError, LuaUserdata, type LuaValue } from '../values.ts'
import { format } from './format.ts'
import { findMatch, findPlain, type Match } from './match.ts'
import { type Pattern, readPattern } from './pattern.ts'

const maxSubject = 1_000_000

function limited(args: Arguments, position: number): string {
  const text = args.stringOfAnyLength(position)
  noteStringRead(text.length)
  if (text.length <= maxSubject || args.host.environment.dialect.takesLongStrings) return text
  throw new LuaError(
    `string length ${text.length} exceeds the maximum allowed input string length ${maxSubject} in Karmada lua string lib, please check your lua script.`,
  )
}

function built(text: string): LuaValue[] {
  allocateString(text.length)
  return [text]
}

/** The offset of the byte at a Lua position, which counts from the end when negative. */
const startOffset = (text: string, position: number): number =>
  Math.max(0, position < 0 ? text.length + position : position - 1)

const endOffset = (text: string, position: number): number =>
  Math.max(0, position < 0 ? text.length + position + 1 : position)

const capturesOf = (subject: string, { start, end, captures }: Match): LuaValue[] =>
  captures.length > 0 ? captures : [partOf(subject, start, end)]

/** Go maps one character to one, so `ß` stays, and it has no rule for a final sigma. */
const changeCase =
  (convert: (text: string) => string): HostFunction =>
  (args) => {
    const one = (character: string): string => {
      const [first = '', second] = convert(character)
      return second === undefined || character === 'İ' ? first : character
    }
    return built(
      toBytes(
        toText(scanned(limited(args, 1))).replace(/[ -~]+|./gsu, (run) =>
          run < '\x7f' ? convert(run) : one(run),
        ),
      ),
    )
  }

interface Search {
  subject: string
  pattern: Pattern
  offset: number
}

const gmatchStep: HostFunction = (args) => {
  const holder = args.get(1)
  if (!(holder instanceof LuaUserdata && holder.content)) return args.expected(1, 'userdata')
  const search = holder.content as Search
  const match = findMatch(search.pattern, search.subject, search.offset)
  search.offset = !match || search.pattern.anchored ? Infinity : Math.max(match.end, match.start + 1)
  return match ? capturesOf(search.subject, match) : []
}

const gmatch: HostFunction = (args) => {
  const search: Search = { subject: limited(args, 1), pattern: readPattern(limited(args, 2)), offset: 0 }
  return [
    gmatchStep,
    new LuaUserdata(search, search.subject.length + search.pattern.items.length * sizes.table),
  ]
}

export const string: Library = {
  byte(args) {
    const text = limited(args, 1)
    const position = args.optionalInteger(2, 1)
    const start = position < 1 ? text.length + position : position - 1
    const end = endOffset(text, args.optionalInteger(3, -1))
    const bytes = args.count === 2 ? text.charAt(start) : text.slice(Math.max(start, 0), end)
    checkValueCount(bytes.length)
    return [...toByteArray(bytes)]
  },
  char: (args) => built(fromByteArray(Uint8Array.from(args.values, (_, index) => args.integer(index + 1)))),
  find(args) {
    const subject = limited(args, 1)
    const pattern = limited(args, 2)
    if (pattern === '') return [1, 0]
    const offset = startOffset(subject, args.optionalInteger(3, 1))
    if (args.count === 4 && isTruthy(args.get(4))) {
      if (offset > subject.length)
        throw new GoPanic(`runtime error: slice bounds out of range [${offset}:${subject.length}]`)
      const found = findPlain(pattern, subject, offset)
      return found < 0 ? [undefined] : [found + 1, found + pattern.length]
    }
    const match = findMatch(readPattern(pattern), subject, offset)
    return match ? [match.start + 1, match.end, ...match.captures] : [undefined]
  },
  format: (args) => built(format(scanned(limited(args, 1)), args.values.slice(1))),
  gfind: gmatch,
  gmatch,
  len: (args) => [args.stringOfAnyLength(1).length],
  lower: changeCase((text) => text.toLowerCase()),
  match(args) {
    const subject = limited(args, 1)
    const pattern = limited(args, 2)
    const offset = startOffset(subject, args.optionalInteger(3, 1))
    const match = findMatch(readPattern(pattern), subject, offset)
    return match ? capturesOf(subject, match) : []
  },
  reverse: (args) => built(fromByteArray(toByteArray(scanned(limited(args, 1))).reverse())),
  sub(args) {
    const text = limited(args, 1)
    const position = args.integer(2)
    // A start such as `math.huge` becomes Go's lowest integer, which wraps around to its highest.
    if (position === toInteger(Infinity)) return ['']
    return [partOf(text, startOffset(text, position), endOffset(text, args.optionalInteger(3, -1)))]
  },
  upper: changeCase((text) => text.toUpperCase()),
}
