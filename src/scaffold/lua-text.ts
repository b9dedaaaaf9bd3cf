import { toBytes } from '../lua/bytes.ts'
import { isName } from '../lua/syntax/tokens.ts'
import { eachItem, isKey, type Step } from './fields.ts'
import { helpers } from './lua-helpers.ts'

/** Karmada's Lua has no `\x` or `\u`, so anything invisible is written as decimal bytes. */
export function quote(text: string): string {
  const asBytes = (character: string): string =>
    [...toBytes(character)].map((byte) => `\\${String(byte.charCodeAt(0)).padStart(3, '0')}`).join('')
  return `"${text.replace(/["\\]/g, '\\$&').replace(/[\p{C}\u2028\u2029]/gu, asBytes)}"`
}

export const index = (table: string, key: string): string =>
  isName(key) ? `${table}.${key}` : `${table}[${quote(key)}]`

export const tableKey = (key: string): string => (isName(key) ? key : `[${quote(key)}]`)

/** An expression for the value below `table`, which is nil if a table on the way is missing. */
export function read(table: string, keys: readonly string[]): string {
  const [first, second, ...rest] = keys
  if (first === undefined) return table
  if (table === 'obj' && first === 'spec') return read('obj.spec', keys.slice(1))
  if (second === undefined) return index(table, first)
  if (rest.length === 0) return index(`(${index(table, first)} or {})`, second)
  return `get(${[table, ...keys.map(quote)].join(', ')})`
}

export const indent = (lines: readonly string[]): string[] => lines.map((line) => line && `  ${line}`)
export const block = (opening: string, body: readonly string[], closing = 'end'): string[] => [
  opening,
  ...indent(body),
  closing,
]

/** Groups of lines with a blank line between them. Empty groups are left out. */
export const paragraphs = (...groups: (readonly string[])[]): string[] =>
  groups.filter((group) => group.length > 0).flatMap((group, i) => (i > 0 ? ['', ...group] : group))

export const when = (condition: unknown, ...lines: string[]): string[] => (condition ? lines : [])

const WIDTH = 90

/** A table constructor between two texts, on one line if it fits. */
export function table(before: string, entries: readonly string[], after = ''): string[] {
  const line = `${before}{ ${entries.join(', ')} }${after}`
  const onePerLine = entries.map((entry) => `${entry},`)
  return line.length <= WIDTH ? [line] : block(`${before}{`, onePerLine, `}${after}`)
}

/** Tests joined by an operator after `start`, on one line if it fits. */
export function joined(start: string, operator: 'and' | 'or', tests: readonly string[]): string[] {
  const line = `${start} ${tests.join(` ${operator} `)}`
  if (line.length <= WIDTH) return [line]
  return tests.map((test, i) => (i === 0 ? `${start} ${test}` : `  ${operator} ${test}`))
}

/** Names that the scripts use themselves, and built-in ones that a list's name could hide. */
const reserved =
  /^(obj|kube|get|add|addPod|addRef|condition|oneOf|isFault|hasFault|versions|generation|wanted|refs?|components?|podTemplate|status|healthy|name|namespace|i|key|table|type|string|error|next|pairs|ipairs|tostring)$/

/** `workerGroups` gives `workerGroup`. */
export function itemName(listName: string, taken: readonly string[] = []): string {
  const singular = listName.replace(/ies$/, 'y').replace(/(?<=ss|us|x|ch)es$|(?<!s)s$/, '')
  const isUsable =
    isName(singular) && singular !== listName && !reserved.test(singular) && !taken.includes(singular)
  return isUsable ? singular : `entry${taken.length > 0 ? taken.length + 1 : ''}`
}

/** A path split at its first list or map. Without one, `loop` is absent and `keys` is all of it. */
export function splitAtLoop(path: readonly Step[]): { keys: string[]; loop?: Step; rest: Step[] } {
  const at = path.findIndex((step) => !isKey(step))
  if (at < 0) return { keys: path.filter(isKey), rest: [] }
  return { keys: path.slice(0, at).filter(isKey), loop: path[at], rest: path.slice(at + 1) }
}

export const loopOver = (names: string, loop: Step, collection: string, body: readonly string[]): string[] =>
  block(`for ${names} in ${loop === eachItem ? 'ipairs' : 'pairs'}(${collection} or {}) do`, body)

const codeOf = (lua: string): string => lua.replace(/"(\\.|[^"\\])*"|--.*/g, '')

/** A whole script: the helpers that these definitions call, then the definitions. */
export function script(...definitions: (readonly string[])[]): string {
  const parts = [paragraphs(...definitions).join('\n')]
  for (const helper of helpers.toReversed()) {
    const name = /^local (?:function )?(\w+)/m.exec(helper)?.[1]
    const call = new RegExp(`[ (]${name}${name === 'kube' ? '\\.' : '\\('}`)
    if (parts.some((part) => call.test(codeOf(part)))) parts.unshift(helper)
  }
  return `${parts.join('\n\n')}\n`
}

/** One operation of the scaffold. */
export interface Written {
  /** Absent: the operation is left unset. */
  script?: string
  /** What was found, or why nothing was. Backticks mark code. */
  note: string
}
