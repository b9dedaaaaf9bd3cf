// Reads a pattern as gopher-lua does, which differs from standard Lua in sets and in its errors.
import { allocate, sizes, spend } from '../meter.ts'
import { LuaError } from '../values.ts'

type Test = (byte: number) => boolean

export type Item =
  | { kind: 'single'; test: Test; repeat?: '*' | '+' | '-' | '?' }
  | { kind: 'open' | 'close' | 'position' | 'same'; capture: number }
  | { kind: 'balanced'; open: number; close: number }
  | { kind: 'end' }

export interface Pattern {
  anchored: boolean
  items: Item[]
}

const classes: Record<string, RegExp> = {
  a: /[A-Za-z]/,
  c: /[^ -~\x80-\xff]/,
  d: /\d/,
  l: /[a-z]/,
  p: /[!-/:-@[-`{-~]/,
  s: /[ \f\n\r\t\v]/,
  u: /[A-Z]/,
  w: /[A-Za-z\d]/,
  x: /[A-Fa-f\d]/,
  z: /\0/,
}

function literal(character: string): Test {
  const code = character.charCodeAt(0)
  return (byte) => byte === code
}

/** What follows a `%`. At the end of the pattern that is nothing, which matches no byte. */
function escaped(letter: string): Test {
  const members = classes[letter.toLowerCase()]
  if (!members) return literal(letter)
  const wanted = letter === letter.toLowerCase()
  return (byte) => members.test(String.fromCharCode(byte)) === wanted
}

/** `start` is just after the `[`. Gives the test and the position after the `]`. */
function readSet(text: string, start: number): [Test, number] {
  const negated = text[start] === '^'
  const members: { test: Test; byte?: number }[] = []
  let inRange = false
  let at = negated ? start + 1 : start
  for (; text[at] !== ']' || members.length === 0; at++) {
    if (at >= text.length)
      throw new LuaError(`unexpected EOS at ${at > text.length ? 'EOS' : text.length - 1}`)
    if (text[at] === '-' && members.length > 0) {
      inRange = true
      continue
    }
    const member =
      text[at] === '%'
        ? { test: escaped(text.charAt(++at)) }
        : { test: literal(text.charAt(at)), byte: text.charCodeAt(at) }
    if (inRange) {
      // A class or range on either side has no single byte, so that the range matches nothing.
      const low = members.pop()?.byte ?? Infinity
      const high = member.byte ?? -Infinity
      members.push({ test: (byte) => byte >= low && byte <= high })
    } else members.push(member)
    inRange = false
  }
  if (inRange) members.push({ test: literal('-') })
  const known: boolean[] = []
  return [(byte) => (known[byte] ??= members.some(({ test }) => test(byte)) !== negated), at + 1]
}

export function readPattern(text: string): Pattern {
  // A short pattern is read anew at each call in a loop, and is gone at once.
  if (text.length > 64) allocate(text.length * sizes.table)
  spend(text.length)
  const anchored = text.startsWith('^')
  const items: Item[] = []
  const open: number[] = []
  let captures = 0
  for (let at = anchored ? 1 : 0; at < text.length; ) {
    const character = text.charAt(at++)
    const following = text.charAt(at)
    const last = items.at(-1)
    if (character === '(' && following === ')') {
      items.push({ kind: 'position', capture: captures++ })
      at++
    } else if (character === '(') {
      open.push(captures)
      items.push({ kind: 'open', capture: captures++ })
    } else if (character === ')') {
      const capture = open.pop()
      if (capture === undefined) throw new LuaError(`invalid ')' at ${Math.max(at - 2, 0)}`)
      items.push({ kind: 'close', capture })
    } else if (character === '[') {
      const [test, end] = readSet(text, at)
      items.push({ kind: 'single', test })
      at = end
    } else if (character === '%') {
      if (following === '0') throw new LuaError(`invalid capture index at ${at - 1}`)
      if (following === 'b')
        items.push({ kind: 'balanced', open: text.charCodeAt(++at), close: text.charCodeAt(++at) })
      else if (/[1-9]/.test(following)) items.push({ kind: 'same', capture: Number(following) - 1 })
      else items.push({ kind: 'single', test: escaped(following) })
      at++
    } else if ('*+-?'.includes(character) && last?.kind === 'single' && !last.repeat) {
      last.repeat = character as '*' | '+' | '-' | '?'
    } else if (character === '$' && at === text.length) items.push({ kind: 'end' })
    else items.push({ kind: 'single', test: character === '.' ? () => true : literal(character) })
  }
  if (open.length > 0) throw new LuaError('unfinished capture at EOS')
  return { anchored, items }
}
