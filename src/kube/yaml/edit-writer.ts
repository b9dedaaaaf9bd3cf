import { isCollection, isMap, isScalar, type ParsedNode } from 'yaml'
import { isObject, type Json } from '../json.ts'
import { inline, needsEscape, toJson, toYaml } from '../to-yaml.ts'
import { rewriteBlock } from './block-scalar.ts'
import { columnOf, commentsIn, contentEnd, lineEnd } from './extent.ts'
import type { Span } from './problem.ts'

export type SpanEdit = Span & { text: string }

/** A key with its value, or a list entry with its dash. `from` is just after the colon or the dash. */
export interface Slot extends Span {
  node: ParsedNode | null
  from: number
  inFlow: boolean
  inJson: boolean
}

export const isDoubleQuoted = (node: unknown): boolean => isScalar(node) && node.type === 'QUOTE_DOUBLE'

/** Absent for anything but a map with keys. */
export const isJsonMap = (node: unknown): boolean | undefined =>
  isMap(node) && node.items.length > 0
    ? node.flow === true && node.items.every(({ key }) => isDoubleQuoted(key))
    : undefined

function flowMembers(value: Json): string[] {
  if (Array.isArray(value)) return value.map(toFlow)
  return Object.entries(value ?? {}).map(([key, member]) => `${toFlow(key)}: ${toFlow(member)}`)
}

function toFlow(value: Json): string {
  if (Array.isArray(value)) return `[${flowMembers(value).join(', ')}]`
  if (isObject(value)) return `{${flowMembers(value).join(', ')}}`
  if (typeof value !== 'string') return String(value)
  return /[,:?[\]{}]|^\//.test(value) ? toJson(value) : inline(value)
}

/** A tag of YAML's own, such as `!!int`, goes when the value gets a type that it does not name. */
function keepsTag({ tag }: ParsedNode, wanted: Json): boolean {
  const type = Array.isArray(wanted) ? 'list' : wanted === null ? 'null' : typeof wanted
  const own = /^tag:yaml.org,2002:(\w+)$/.exec(tag ?? '')?.[1]
  const types = { str: 'string', binary: 'string', timestamp: 'string', int: 'number', float: 'number' }
  const named: Record<string, string> = {
    ...types,
    bool: 'boolean',
    seq: 'list',
    map: 'object',
    null: 'null',
  }
  return (named[own ?? ''] ?? type) === type
}

/** Writes new values in the style of the text around them. */
export class Writer {
  readonly #text: string
  readonly #cautious: boolean
  /** The file's own indentation. */
  readonly #step: number

  constructor(text: string, cautious: boolean) {
    this.#text = text
    this.#cautious = cautious
    const [, outer = '', inner = '  '] = /^( *)\w+:\n( +)\w/m.exec(text) ?? []
    this.#step = Math.min(Math.max(inner.length - outer.length, 2), 8)
  }

  /** Removes the slots that do not stay, but not their comments, and adds members after the last. */
  reshape(slots: Slot[], stays: boolean[], added: Json | undefined): SpanEdit[] {
    const text = this.#text
    const [last, lastKept] = [slots.at(-1), slots[stays.lastIndexOf(true)]] as [Slot, Slot]
    const column = columnOf(text, last.start)
    const newLine = `\n${' '.repeat(column)}`
    const edits = slots.flatMap(({ start }, i) => {
      if (stays[i] || start > lastKept.start) return []
      const span = { start, end: slots[i + 1]?.start ?? start }
      return { ...span, text: this.#comments(span, '', newLine) }
    })
    const endOf = (slot: Slot): number => (slot.inFlow ? slot.end : lineEnd(text, slot.end))
    const tail = { start: endOf(lastKept), end: endOf(last) }
    let written = this.#comments(tail, newLine, last.inFlow ? newLine : '')
    if (added && last.inFlow) written += this.#inBrackets(added, last, newLine)
    else if (added) written += `\n${this.#block(added)}`.replace(/\n(?=.)/g, newLine)
    return written || last !== lastKept ? [...edits, { ...tail, text: written }] : edits
  }

  rootReplacement(root: ParsedNode, wanted: Json): SpanEdit {
    const span = { start: root.range[0], end: contentEnd(this.#text, root) }
    if (isCollection(root) && root.flow)
      return { ...span, text: isJsonMap(root) === false ? toFlow(wanted) : toJson(wanted) }
    const newLine = `\n${' '.repeat(columnOf(this.#text, span.start))}`
    const block = this.#block(wanted).replace(/\n(?=.)/g, newLine)
    return { ...span, text: this.#comments(span, '', newLine) + block }
  }

  replacement(slot: Slot, wanted: Json): SpanEdit {
    const { node, from, end, inFlow } = slot
    const text = this.#text
    const type = isScalar(node) ? node.type : undefined
    const isBlock = type === 'BLOCK_LITERAL' || type === 'BLOCK_FOLDED' || (isCollection(node) && !node.flow)
    const inPlace = node && node.range[0] < end && keepsTag(node, wanted) && (!isBlock || type)
    const afterColon = (written: string, until = end): SpanEdit => ({
      start: from,
      end: until,
      text: (node ? this.#anchorAndTag(node, from, wanted) : ':') + written,
    })
    const column = columnOf(text, slot.start)
    const newLine = `\n${' '.repeat(column)}`
    const isText = typeof wanted === 'string' && !this.#cautious && !needsEscape(wanted)

    if (isText && !inFlow && wanted.trim()) {
      if (inPlace && isBlock) {
        const [start] = node.range
        return { start, end, text: rewriteBlock(text.slice(start, end), wanted, column, this.#step) }
      }
      if (!isBlock && type !== 'QUOTE_DOUBLE' && wanted.includes('\n')) {
        const until = lineEnd(text, end)
        return afterColon(` ${rewriteBlock(`|${text.slice(end, until)}`, wanted, column, this.#step)}`, until)
      }
    }
    const isFilled = typeof wanted === 'object' && Object.keys(wanted ?? {}).length > 0
    const hasBrackets = isCollection(node) && !isBlock && node.items.length > 0
    const comments = isBlock ? this.#comments(slot, ' ', newLine).trimEnd() : ''
    if (isFilled && !inFlow && !this.#cautious && !hasBrackets) {
      const until = isBlock ? end : lineEnd(text, end)
      const lines = `\n${this.#block(wanted)}`.replace(/\n(?=.)/g, newLine + ' '.repeat(this.#step))
      return afterColon(comments + text.slice(end, until) + lines, until)
    }
    const isJson = this.#cautious || type === 'QUOTE_DOUBLE' || (isJsonMap(node) ?? slot.inJson)
    let written = isJson ? toJson(wanted) : isText && !inFlow ? inline(wanted) : toFlow(wanted)
    if (isText && type === 'QUOTE_SINGLE' && !wanted.includes('\n'))
      written = `'${wanted.replaceAll("'", "''")}'`
    return inPlace && !isBlock
      ? { start: node.range[0], end, text: written }
      : afterColon(` ${written}${comments}`)
  }

  /** What follows the last member of a collection in brackets, on its line unless it has a line to itself. */
  #inBrackets(added: Json, last: Slot, newLine: string): string {
    const sharesLine = this.#text.slice(last.start - columnOf(this.#text, last.start), last.start).trim()
    if (!last.inJson && !this.#cautious)
      return flowMembers(added)
        .map((member) => `,${sharesLine ? ' ' : newLine}${member}`)
        .join('')
    if (sharesLine) return `, ${toJson(added).slice(1, -1)}`
    return `,${toJson(added, 2).slice(1, -2).replaceAll('\n  ', newLine)}`
  }

  #anchorAndTag(node: ParsedNode, from: number, wanted: Json): string {
    const words = this.#text.slice(from, node.range[0]).replace(/#.*/g, '').split(/\s+/)
    const anchor = node.anchor ? ` &${node.anchor}` : ''
    const tag = node.tag && keepsTag(node, wanted) && words.find((word) => word.startsWith('!'))
    return tag ? `${anchor} ${tag}` : anchor
  }

  #comments({ start, end }: Span, before: string, after: string): string {
    const indent = ' '.repeat(columnOf(this.#text, start))
    return commentsIn(indent + this.#text.slice(start, end))
      .map((comment) => before + comment + after)
      .join('')
  }

  #block(value: Json): string {
    return toYaml(value, { step: this.#step, quoted: this.#cautious }).slice(0, -1)
  }
}
