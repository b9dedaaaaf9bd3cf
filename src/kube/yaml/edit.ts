import {
  isAlias,
  isCollection,
  isMap,
  isScalar,
  isSeq,
  type ParsedNode,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml'
import { getIn, isObject, isSameJson, type Json, type JsonObject } from '../json.ts'
import { inline, needsEscape, toJson, toYaml } from '../to-yaml.ts'
import { rewriteBlock } from './block-scalar.ts'
import { isMergeKey, keyText } from './decode.ts'
import { columnOf, commentsIn, contentEnd, lineEnd } from './extent.ts'
import type { Locator } from './locate.ts'
import type { Span } from './problem.ts'

export type SpanEdit = Span & { text: string }

/** A key with its value, or a list entry with its dash. `from` is just after the colon or the dash. */
interface Slot extends Span {
  node: ParsedNode | null
  from: number
  inFlow: boolean
}

/** Finds the fewest changes of text that make a document read as another value. */
export class Editor {
  readonly edits: SpanEdit[] = []
  readonly #text: string
  readonly #locator: Locator
  /** Writes every new value as JSON, which fits anywhere. */
  readonly #cautious: boolean
  /** The file's own indentation. */
  readonly #step: number
  /** What each anchor that stays will stand for. */
  readonly #anchored = new Map<ParsedNode | null, Json>()

  constructor(text: string, locator: Locator, cautious: boolean) {
    this.#text = text
    this.#locator = locator
    this.#cautious = cautious
    const [, outer = '', inner = '  '] = /^( *)\w+:\n( +)\w/m.exec(text) ?? []
    this.#step = Math.min(Math.max(inner.length - outer.length, 2), 8)
  }

  change(slot: Slot, old: Json | undefined, wanted: Json): void {
    const { node } = slot
    if (this.#changeWithin(node, old, wanted)) this.#anchored.set(node, wanted)
    else this.edits.push(this.#replacement(slot, wanted))
  }

  #changeWithin(node: ParsedNode | null, old: Json | undefined, wanted: Json): boolean {
    if (isAlias(node)) return isSameJson(this.#anchored.get(this.#locator.resolve(node)), wanted)
    if (isMap(node) && isObject(old) && isObject(wanted)) return this.#changeMap(node, old, wanted)
    if (isSeq(node) && Array.isArray(old) && Array.isArray(wanted)) return this.#changeList(node, old, wanted)
    return isSameJson(old, wanted)
  }

  #changeMap(map: YAMLMap.Parsed, old: JsonObject, wanted: JsonObject): boolean {
    const names = map.items.map(({ key }) => (isMergeKey(key) ? undefined : keyText(key)))
    const written = new Set(names)
    const merged = Object.keys(old).filter((name) => !written.has(name))
    const sources = map.items.flatMap(({ key, value }) =>
      isMergeKey(key) ? (isSeq(value) ? value.items : [value]) : [],
    )
    const inherited = (name: string): Json | undefined =>
      sources
        .map((source) => getIn(this.#anchored.get(this.#locator.resolve(source)), [name]))
        .find((value) => value !== undefined)
    if (merged.some((name) => !Object.hasOwn(wanted, name))) return false
    const added = Object.entries(wanted).filter(
      ([name, value]) => !written.has(name) && !isSameJson(inherited(name), value),
    )
    const stays = names.map((name) => name === undefined || Object.hasOwn(wanted, name))
    if (!stays.includes(true)) return isSameJson(old, wanted)

    const slots = map.items.map(({ key, value }): Slot => {
      const isEmpty = !value || (value.range[0] === value.range[1] && !value.tag && !value.anchor)
      const end = contentEnd(this.#text, isEmpty ? key : value)
      const from = value ? this.#text.indexOf(':', key.range[1]) + 1 : end
      return { start: key.range[0], end: Math.max(from, end), from, node: value, inFlow: map.flow === true }
    })
    slots.forEach((slot, i) => {
      const name = names[i]
      const counts =
        name !== undefined && stays[i] && (written.size === names.length || names.lastIndexOf(name) === i)
      if (counts) this.change(slot, old[name], wanted[name] as Json)
    })
    this.#reshape(slots, stays, added.length > 0 ? Object.fromEntries(added) : undefined)
    return true
  }

  #changeList(list: YAMLSeq.Parsed, old: Json[], wanted: Json[]): boolean {
    if (old.length === 0 || wanted.length === 0) return old.length === wanted.length
    const inFlow = list.flow === true
    const dash = new RegExp(`^ {${columnOf(this.#text, list.range[0])}}-`, 'gm')
    let previous = -1
    const slots = list.items.map((node): Slot => {
      dash.lastIndex = previous
      const start = inFlow
        ? node.range[0]
        : previous < 0
          ? list.range[0]
          : dash.test(this.#text)
            ? dash.lastIndex - 1
            : 0
      previous = contentEnd(this.#text, node)
      return { start, end: previous, from: inFlow ? start : start + 1, node, inFlow }
    })
    // Entries go from where the two lists first differ.
    const surplus = Math.max(0, old.length - wanted.length)
    const differs = wanted.findIndex((item, i) => !isSameJson(item, old[i]))
    const firstGone = differs < 0 ? wanted.length : differs
    const stays = slots.map((_, i) => i < firstGone || i >= firstGone + surplus)
    slots.forEach((slot, i) => {
      if (stays[i]) this.change(slot, old[i], wanted[i < firstGone ? i : i - surplus] as Json)
    })
    this.#reshape(slots, stays, wanted.length > old.length ? wanted.slice(old.length) : undefined)
    return true
  }

  /** Removes the slots that do not stay, but not their comments, and adds members after the last. */
  #reshape(slots: Slot[], stays: boolean[], added: Json | undefined): void {
    const text = this.#text
    const [last, lastKept] = [slots.at(-1), slots[stays.lastIndexOf(true)]] as [Slot, Slot]
    const column = columnOf(text, last.start)
    const newLine = `\n${' '.repeat(column)}`
    slots.forEach(({ start }, i) => {
      const end = slots[i + 1]?.start ?? start
      if (!stays[i] && start < lastKept.start)
        this.edits.push({ start, end, text: this.#comments({ start, end }, '', newLine) })
    })
    const endOf = (slot: Slot): number => (slot.inFlow ? slot.end : lineEnd(text, slot.end))
    const tail = { start: endOf(lastKept), end: endOf(last) }
    let written = this.#comments(tail, newLine, last.inFlow ? newLine : '')
    if (added && !last.inFlow) written += `\n${this.#block(added)}`.replace(/\n(?=.)/g, newLine)
    else if (added && text.slice(last.start - column, last.start).trim())
      written += `, ${toJson(added).slice(1, -1)}`
    else if (added) written += `,${toJson(added, 2).slice(1, -2).replaceAll('\n  ', newLine)}`
    if (written || last !== lastKept) this.edits.push({ ...tail, text: written })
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

  #replacement(slot: Slot, wanted: Json): SpanEdit {
    const { node, from, end, inFlow } = slot
    const text = this.#text
    const type = isScalar(node) ? node.type : undefined
    const isBlock = type === 'BLOCK_LITERAL' || type === 'BLOCK_FOLDED' || (isCollection(node) && !node.flow)
    const inPlace = node && node.range[0] < end && !node.tag && (!isBlock || type)
    const put = (start: number, written: string, until = end): SpanEdit => {
      // An edit from the colon on takes the anchor with it.
      if (start !== from) this.#anchored.set(node, wanted)
      return { start, end: until, text: written }
    }
    const column = columnOf(text, slot.start)
    const newLine = `\n${' '.repeat(column)}`
    const isText = typeof wanted === 'string' && !this.#cautious && !needsEscape(wanted)

    if (isText && !inFlow && wanted.trim()) {
      if (inPlace && isBlock)
        return put(node.range[0], rewriteBlock(text.slice(node.range[0], end), wanted, column, this.#step))
      if (!isBlock && type !== 'QUOTE_DOUBLE' && wanted.includes('\n')) {
        const until = lineEnd(text, end)
        return put(from, ` ${rewriteBlock(`|${text.slice(end, until)}`, wanted, column, this.#step)}`, until)
      }
    }
    const isFilled = typeof wanted === 'object' && Object.keys(wanted ?? {}).length > 0
    const comments = isBlock ? this.#comments(slot, ' ', newLine).trimEnd() : ''
    if (
      isFilled &&
      !inFlow &&
      !this.#cautious &&
      (!isCollection(node) || isBlock || node.items.length === 0)
    ) {
      const until = isBlock ? end : lineEnd(text, end)
      const lines = `\n${this.#block(wanted)}`.replace(/\n(?=.)/g, newLine + ' '.repeat(this.#step))
      return put(from, comments + text.slice(end, until) + lines, until)
    }
    let written = toJson(wanted)
    if (isText && type === 'QUOTE_SINGLE' && !wanted.includes('\n'))
      written = `'${wanted.replaceAll("'", "''")}'`
    else if (isText && type === 'PLAIN' && (!inFlow || (inPlace && /^[\w./-]+$/.test(wanted))))
      written = inline(wanted)
    return inPlace && !isBlock
      ? put(node.range[0], written)
      : put(from, `${node ? '' : ':'} ${written}${comments}`)
  }
}
