// Positions count code points.

import { type Definition, define, unguarded } from '../overloads.ts'
import { needs } from '../releases.ts'
import { ListValue } from '../runtime/collections.ts'
import { charge, work, workOnText } from '../runtime/meter.ts'
import { CelError, NO_OVERLOAD, type Result, sizeOf, type Value } from '../runtime/values.ts'
import { goText } from './conversions.ts'

const outOfRange = (index: bigint): CelError => new CelError(`index out of range: ${index}`)

/** The UTF-16 offset of a code point. */
function offsetOf(text: string, index: bigint): number {
  workOnText(Math.min(Number(index), text.length))
  let offset = 0
  for (let left = Number(index); left > 0 && offset < text.length; left--)
    offset += (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1
  return offset
}

function substring(text: string, start: bigint, end?: bigint): Result {
  if (end !== undefined && start > end)
    return new CelError(`invalid substring range. start: ${start}, end: ${end}`)
  const size = sizeOf(text)
  const bad = [start, end ?? 0n].find((index) => index < 0n || index > size)
  if (bad !== undefined) return outOfRange(bad)
  return text.slice(offsetOf(text, start), end === undefined ? undefined : offsetOf(text, end))
}

const charAt = (text: string, index: bigint): Result =>
  index < 0n || index > sizeOf(text)
    ? outOfRange(index)
    : text.slice(offsetOf(text, index), offsetOf(text, index + 1n))

function search(direction: 'indexOf' | 'lastIndexOf', text: string, wanted: string, from?: bigint): Result {
  const size = BigInt(sizeOf(text))
  if (wanted === '') return from ?? (direction === 'indexOf' ? 0n : size)
  if (from !== undefined && from < 0n) return outOfRange(from)
  if (from !== undefined && from >= size) return -1n
  const found = text[direction](wanted, from === undefined ? undefined : offsetOf(text, from))
  return found < 0 ? -1n : BigInt(sizeOf(text.slice(0, found)))
}

function joined(parts: readonly string[], separator: string): string {
  workOnText(parts.reduce((length, part) => length + part.length + separator.length, 0))
  return parts.join(separator)
}

/** At most `limit` parts, the last one holding the rest. A negative limit is none. */
function limited(parts: string[], separator: string, limit: bigint): string[] {
  work(parts.length)
  if (limit < 0n || parts.length <= limit) return parts
  return limit === 0n
    ? []
    : [...parts.slice(0, Number(limit) - 1), parts.slice(Number(limit) - 1).join(separator)]
}

const split = (text: string, separator: string, limit = -1n): ListValue =>
  new ListValue(limited(separator ? text.split(separator) : [...text], separator, limit))

function replace(text: string, old: string, replacement: string, count = -1n): string {
  const parts = old ? text.split(old) : ['', ...text, '']
  return joined(limited(parts, old, count < 0n ? count : count + 1n), replacement)
}

function join({ items }: ListValue, separator = ''): Result {
  const bad = items.find((item) => typeof item !== 'string')
  if (bad !== undefined) {
    charge(1)
    return new CelError(`join: invalid input: ${bad instanceof CelError ? bad.message : goText(bad ?? 0n)}`)
  }
  work(items.length)
  const text = joined(items as string[], separator)
  charge(Math.ceil(sizeOf(text) * 2 * 0.1))
  return text
}

function trim(text: string): string {
  const isSpace = (at: number): boolean => /\p{White_Space}/u.test(text.charAt(at))
  let [start, end] = [0, text.length]
  while (start < end && isSpace(start)) start++
  while (end > start && isSpace(end - 1)) end--
  return text.slice(start, end)
}

const CONTROL_LETTERS = 'abtnvfr'

function quote(text: string): string {
  const escaped = text.replace(/[\\"\p{Cc}]/gu, (character) => {
    const letter = '\\"'.includes(character) ? character : CONTROL_LETTERS[character.charCodeAt(0) - 7]
    return letter ? `\\${letter}` : character
  })
  return `"${escaped}"`
}

const textTest = (name: string, test: (text: string, part: string) => boolean): Definition =>
  unguarded(`string.${name}(string): bool`, (text: Value, part: Value) =>
    typeof text === 'string' && typeof part === 'string' ? test(text, part) : NO_OVERLOAD,
  )

export const strings = (): Definition[] => [
  textTest('contains', (text, part) => text.includes(part)),
  textTest('startsWith', (text, part) => text.startsWith(part)),
  textTest('endsWith', (text, part) => text.endsWith(part)),
  define('string.charAt(int): string', charAt),
  ...(['indexOf', 'lastIndexOf'] as const).map((name) =>
    define(
      [`string.${name}(string): int`, `string.${name}(string, int): int`],
      (text: string, wanted: string, from?: bigint) => search(name, text, wanted, from),
    ),
  ),
  define('string.lowerAscii(): string', (text: string) =>
    text.replace(/[A-Z]+/g, (run) => run.toLowerCase()),
  ),
  define('string.upperAscii(): string', (text: string) =>
    text.replace(/[a-z]+/g, (run) => run.toUpperCase()),
  ),
  define(['string.replace(string, string): string', 'string.replace(string, string, int): string'], replace),
  define(['string.split(string): list<string>', 'string.split(string, int): list<string>'], split),
  define(['string.substring(int): string', 'string.substring(int, int): string'], substring),
  define('string.trim(): string', trim),
  define(['list<string>.join(): string', 'list<string>.join(string): string'], join),
  { ...define('strings::quote(string): string', quote), need: needs.stringFormat },
]

/** From version 3 of the strings extension, which Kubernetes does not take. */
export const stringReversal = (): Definition =>
  define('string.reverse(): string', (text: string) => {
    work(text.length)
    return [...text].reverse().join('')
  })
