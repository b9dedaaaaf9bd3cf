import { toBytes } from '../../lua/bytes.ts'
import { isName } from '../../lua/syntax/tokens.ts'
import { helpers } from './helpers.ts'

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

/** A call, on one line if it fits. */
export function call(name: string, args: readonly string[]): string[] {
  const line = `${name}(${args.join(', ')})`
  return line.length <= WIDTH || args.length < 3
    ? [line]
    : block(`${name}(`, args.join(',\n').split('\n'), ')')
}

/** Tests joined by an operator after `start`, on one line if it fits. */
export function joined(start: string, operator: 'and' | 'or', tests: readonly string[]): string[] {
  const line = `${start} ${tests.join(` ${operator} `)}`
  if (line.length <= WIDTH) return [line]
  return tests.map((test, i) => (i === 0 ? `${start} ${test}` : `  ${operator} ${test}`))
}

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
