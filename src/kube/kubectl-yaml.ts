import { goFloat } from './go-text.ts'
import { resolvePlain } from './yaml/scalars.ts'

const WIDTH = 80
const MAX_SIMPLE_KEY_BYTES = 128

/** Tabs and everything outside the basic plane count as unprintable there. */
const UNPRINTABLE = /[^\n -~\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd]/
const NOT_PLAIN = /^(?:---|\.\.\.|[ #,[\]{}&*!|>'"%@`]|[-?](?: |$))|:(?: |$)| #| $/
const BASE_60 = /^[-+]?\d[\d_]*(?::[0-5]?\d)+(?:\.[\d_]*)?$/
const TIMESTAMP =
  /^\d{4}-(?:0?[1-9]|1[0-2])-(?:0?[1-9]|[12]\d|3[01])(?:[Tt]\d\d?:\d\d?:\d\d?(?:\.\d+)?(?:Z|[-+]\d\d:\d\d)| \d\d?:\d\d?:\d\d?(?:\.\d+)?)?$/

const escapedCharacters = '\0\x07\b\t\n\v\f\r\x1b"\\\x85\u2028\u2029'
const escapeLetters = '0abtnvfre"\\NLP'

function escapeCharacter(character: string): string {
  const letter = escapeLetters[escapedCharacters.indexOf(character)]
  if (letter) return `\\${letter}`
  if (!UNPRINTABLE.test(character)) return character
  const code = character.codePointAt(0) ?? 0
  const [prefix, width] = code <= 0xff ? ['\\x', 2] : code <= 0xffff ? ['\\u', 4] : ['\\U', 8]
  return prefix + code.toString(16).toUpperCase().padStart(width, '0')
}

/** Breaks at the first space past the width. Only double quotes can break inside a run of spaces. */
function fold(text: string, column: number, indent: string): string {
  const isDouble = text.startsWith('"')
  const edge = isDouble || text.startsWith("'") ? 1 : 0
  let result = ''
  let lineStart = -column
  for (let i = 0; i < text.length; i++) {
    const inRun = text[i + 1] === ' '
    const canBreak = text[i] === ' ' && text[i - 1] !== ' ' && i > edge && i < text.length - 1 - edge
    if (canBreak && i - lineStart > WIDTH && (isDouble || !inRun)) {
      const lineOpening = inRun ? `${indent}\\` : indent
      result += `\n${lineOpening}`
      lineStart = i + 1 - lineOpening.length
    } else result += text[i]
  }
  return result
}

const doubleQuoted = (text: string): string => `"${Array.from(text, escapeCharacter).join('')}"`

function inline(text: string): string {
  const looksTyped = resolvePlain(text) !== text || BASE_60.test(text) || TIMESTAMP.test(text)
  if (looksTyped || UNPRINTABLE.test(text) || text.includes('\n')) return doubleQuoted(text)
  return NOT_PLAIN.test(text) ? `'${text.replaceAll("'", "''")}'` : text
}

/** Unlike kubectl's, no line starts with `::`, which GitHub Actions would obey. The value is the same. */
function formatString(text: string, column: number, indent: string): string {
  const written = asKubectlWrites(text, column, indent)
  return /\n\s*::/.test(written) ? doubleQuoted(text) : written
}

function asKubectlWrites(text: string, column: number, indent: string): string {
  if (!text.includes('\n') || UNPRINTABLE.test(text) || / (?:\n|$)/.test(text)) {
    return fold(inline(text), column, indent)
  }
  const chomping = !text.endsWith('\n') ? '-' : text === '\n' || text.endsWith('\n\n') ? '+' : ''
  const lines = text.replace(/\n$/, '').split('\n')
  return [`|${/^[ \n]/.test(text) ? 2 : ''}${chomping}`, ...lines.map((line) => line && indent + line)].join(
    '\n',
  )
}

function formatScalar(value: unknown, column: number, indent: string): string {
  if (typeof value === 'string') return formatString(value, column, indent)
  if (typeof value === 'number') {
    const isInteger = Number.isInteger(value) && value >= -(2 ** 63) && value < 2 ** 64
    return isInteger ? String(value) : goFloat(value)
  }
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? '[]' : '{}'
  return String(value ?? null)
}

/** Letters sort after everything else, and runs of digits sort by their value. */
function compareKeys(a: string, b: string): number {
  let i = 0
  while (i < a.length && a[i] === b[i]) i++
  const [x, y] = [a[i], b[i]]
  if (x === undefined || y === undefined) return a.length - b.length
  const [xIsLetter, yIsLetter] = [/\p{L}/u.test(x), /\p{L}/u.test(y)]
  const byCharacter = x < y ? -1 : 1
  if (xIsLetter || yIsLetter) return Number(xIsLetter) - Number(yIsLetter) || byCharacter
  const carry = (x === '0' || y === '0') && /[1-9]0*$/.test(a.slice(0, i)) ? '1' : '0'
  const digitsOf = (key: string): string => /^\d*/.exec(key.slice(i))?.[0] ?? ''
  const [m, n] = [digitsOf(a), digitsOf(b)]
  return Number(carry + m) - Number(carry + n) || m.length - n.length || byCharacter
}

/** A value that follows "- ", "? " or ": ", or is the root, whose first line is already indented. */
function formatNode(value: unknown, indent: string): string {
  return formatBlock(value, indent) || formatScalar(value, indent.length, indent || '  ')
}

function formatMember(name: string, value: unknown, indent: string): string {
  const inner = `${indent}  `
  if (name.includes('\n') || new TextEncoder().encode(name).length > MAX_SIMPLE_KEY_BYTES) {
    return `? ${formatNode(name, inner)}\n${indent}: ${formatNode(value, inner)}`
  }
  const key = name.startsWith('::') ? doubleQuoted(name) : inline(name)
  const blockIndent = Array.isArray(value) ? indent : inner
  const block = formatBlock(value, blockIndent)
  if (block) return `${key}:\n${blockIndent}${block}`
  return `${key}: ${formatScalar(value, indent.length + key.length + 2, inner)}`
}

function formatBlock(value: unknown, indent: string): string {
  if (typeof value !== 'object' || value === null) return ''
  const lines = Array.isArray(value)
    ? value.map((item) => `- ${formatNode(item, `${indent}  `)}`)
    : Object.entries(value)
        .filter(([, member]) => member !== undefined)
        .sort(([a], [b]) => compareKeys(a, b))
        .map(([name, member]) => formatMember(name, member, indent))
  return lines.join(`\n${indent}`)
}

/** YAML as kubectl and karmadactl print it, so that the output of both can be compared line by line. */
export const toKubectlYaml = (value: unknown): string => `${formatNode(value, '')}\n`
