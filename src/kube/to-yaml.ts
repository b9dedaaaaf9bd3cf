import { unicodeEscape } from '../text/words.ts'
import { compareBytes } from './go-text.ts'
import { resolvePlain } from './yaml/scalars.ts'
import { SUSPECT_TEXT } from './yaml/typography.ts'

/** Characters that Kubernetes refuses or takes for a line break unless they are escaped. */
const NEEDS_ESCAPE = /[^\t\n -~\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd\u{10000}-\u{10ffff}]/gu
const NOT_PLAIN = /^[\s?:,[\]{}#&*!|>'"%@`]|^-(?:$| |--)|^\.\.\.|[\t\n]|: | #|[:\s]$|^(?:<<|=)$/
/** Text to Kubernetes, but a time or a base-60 number to other YAML 1.1 readers. */
const LOOKS_TYPED = /^\d{4}-\d\d?-\d\d?(?:$|[Tt ])|^[-+]?\d[\d_]*:[\d:._]+$/
/** YAML requires the "? key" form from 1024 characters up. */
const MAX_SIMPLE_KEY = 1000

export const needsEscape = (text: string): boolean => text.search(NEEDS_ESCAPE) >= 0

/** JSON that Kubernetes' YAML parser reads too. */
export const toJson = (value: unknown, indent?: number): string =>
  JSON.stringify(value, null, indent).replace(NEEDS_ESCAPE, unicodeEscape)

/** A string on one line, in quotes only if it needs them. */
export function inline(text: string): string {
  const isAmbiguous = NOT_PLAIN.test(text) || LOOKS_TYPED.test(text) || SUSPECT_TEXT.test(text)
  return !isAmbiguous && !needsEscape(text) && resolvePlain(text) === text ? text : toJson(text)
}

interface Style {
  sortKeys?: boolean
  /** The indentation of a map's members. */
  step?: number
  /** Writes no `|` block. */
  quoted?: boolean
}

/** A `|` block, unless the text would not come back from one exactly. */
function literalBlock(text: string, indent: string, step: number): string | undefined {
  if (!indent || !text.includes('\n') || needsEscape(text)) return undefined
  const lines = text.split('\n')
  const lastContent = lines.findLastIndex((line) => /[^ \t]/.test(line))
  const trailing = lines.slice(lastContent + 1)
  if (lastContent < 0 || trailing.some((line) => line !== '')) return undefined
  const indentation = /^\n*[ \t]/.test(text) ? step : ''
  const chomping = ['-', ''][trailing.length] ?? '+'
  if (trailing.length > 0) lines.pop()
  return [`|${indentation}${chomping}`, ...lines.map((line) => line && indent + line)].join('\n')
}

function scalar(value: unknown, indent: string, { quoted, step = 2 }: Style): string {
  if (typeof value === 'string') return (!quoted && literalBlock(value, indent, step)) || inline(value)
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? '[]' : '{}'
  return String(value ?? null)
}

/** The lines of a collection, without their first indentation. None for a scalar or an empty collection. */
function block(value: unknown, indent: string, style: Style): string {
  if (typeof value !== 'object' || value === null) return ''
  const inner = indent + ' '.repeat(Array.isArray(value) ? 2 : (style.step ?? 2))
  if (Array.isArray(value)) {
    return value
      .map((item) => `- ${block(item, inner, style) || scalar(item, inner, { ...style, step: 2 })}`)
      .join(`\n${indent}`)
  }
  const members = Object.entries(value).filter(([, member]) => member !== undefined)
  if (style.sortKeys) members.sort(([a], [b]) => compareBytes(a, b))
  const lines = members.map(([name, member]) => {
    const simpleKey = inline(name)
    const key = simpleKey.length > MAX_SIMPLE_KEY ? `? ${simpleKey}\n${indent}` : simpleKey
    const nested = block(member, inner, style)
    return nested ? `${key}:\n${inner}${nested}` : `${key}: ${scalar(member, inner, style)}`
  })
  return lines.join(`\n${indent}`)
}

/** Writes YAML that Kubernetes reads back as the same value. Nothing is folded, so a line stays a line. */
export function toYaml(value: unknown, style: Style = {}): string {
  return `${block(value, '', style) || scalar(value, '', style)}\n`
}
