import { type Alias, isAlias, isMap, isSeq, type ParsedNode, type YAMLMap, type YAMLSeq } from 'yaml'
import { getIn, isObject, isSameJson, type Json, type JsonObject } from '../json.ts'
import { isMergeKey, keyText } from './decode.ts'
import { isDoubleQuoted, isJsonMap, type Slot, type SpanEdit, Writer } from './edit-writer.ts'
import { columnOf, contentEnd } from './extent.ts'
import type { Locator } from './locate.ts'

export interface Manner {
  /** Writes every new text in double quotes and every new collection in brackets, which fit anywhere. */
  cautious: boolean
  /** Writes out what an alias or a `<<` would no longer give. Otherwise they are left to follow their anchor. */
  splits: boolean
}

/** Finds the fewest changes of text that make a document read as another value. */
export class Editor {
  readonly edits: SpanEdit[] = []
  /** The first alias that the edits write out, wholly or in part. */
  splitAlias: Alias.Parsed | undefined
  readonly #text: string
  readonly #locator: Locator
  readonly #writer: Writer
  readonly #splits: boolean
  /** What each anchor that stays will stand for. */
  readonly #anchored = new Map<ParsedNode | null, Json>()

  constructor(text: string, locator: Locator, { cautious, splits }: Manner) {
    this.#text = text
    this.#locator = locator
    this.#writer = new Writer(text, cautious)
    this.#splits = splits
  }

  changeRoot(root: ParsedNode, old: Json, wanted: Json): void {
    if (!this.#changeWithin(root, isJsonMap(root) ?? false, old, wanted))
      this.edits.push(this.#writer.rootReplacement(root, wanted))
  }

  #change(slot: Slot, old: Json | undefined, wanted: Json): void {
    if (!this.#changeWithin(slot.node, slot.inJson, old, wanted))
      this.edits.push(this.#writer.replacement(slot, wanted))
    this.#anchored.set(slot.node, wanted)
  }

  #changeWithin(node: ParsedNode | null, inJson: boolean, old: Json | undefined, wanted: Json): boolean {
    if (isMap(node) && isObject(old) && isObject(wanted)) return this.#changeMap(node, old, wanted)
    if (isSeq(node) && Array.isArray(old) && Array.isArray(wanted))
      return this.#changeList(node, inJson, old, wanted)
    if (!isAlias(node)) return isSameJson(old, wanted)
    if (!this.#splits || isSameJson(this.#valueOf(node), wanted)) return true
    this.splitAlias ??= node
    return false
  }

  #valueOf(alias: ParsedNode | null): Json | undefined {
    return this.#anchored.get(this.#locator.resolve(alias))
  }

  /** The members that have to be written into a map. Absent if its `<<` would bring one that is not wanted. */
  #missing(
    map: YAMLMap.Parsed,
    written: Set<string | undefined>,
    old: JsonObject,
    wanted: JsonObject,
  ): [string, Json][] | undefined {
    const unwritten = Object.entries(wanted).filter(([name]) => !written.has(name))
    if (!this.#splits) return unwritten.filter(([name]) => !Object.hasOwn(old, name))
    const sources = map.items.flatMap(({ key, value }) =>
      isMergeKey(key) ? (isSeq(value) ? value.items : [value]) : [],
    )
    const inherited = sources.map((source) => this.#valueOf(source))
    const isWanted = (name: string): boolean => written.has(name) || Object.hasOwn(wanted, name)
    const canStay = inherited.every((source) => isObject(source) && Object.keys(source).every(isWanted))
    const inheritedAs = (name: string): Json | undefined =>
      inherited.map((source) => getIn(source, [name])).find((value) => value !== undefined)
    const missing = unwritten.filter(([name, value]) => !isSameJson(inheritedAs(name), value))
    if (!canStay || missing.some(([name, value]) => isSameJson(getIn(old, [name]), value)))
      this.splitAlias ??= sources.find((source) => isAlias(source))
    return canStay ? missing : undefined
  }

  #changeMap(map: YAMLMap.Parsed, old: JsonObject, wanted: JsonObject): boolean {
    const names = map.items.map(({ key }) => (isMergeKey(key) ? undefined : keyText(key)))
    const written = new Set(names)
    const added = this.#missing(map, written, old, wanted)
    if (!added) return false
    const stays = names.map((name) => name === undefined || Object.hasOwn(wanted, name))
    if (!stays.includes(true)) return isSameJson(old, wanted)

    const style = { inFlow: map.flow === true, inJson: isJsonMap(map) ?? false }
    const slots = map.items.map(({ key, value }): Slot => {
      const isEmpty = !value || (value.range[0] === value.range[1] && !value.tag && !value.anchor)
      const end = contentEnd(this.#text, isEmpty ? key : value)
      const from = value ? this.#text.indexOf(':', key.range[1]) + 1 : end
      return { start: key.range[0], end: Math.max(from, end), from, node: value, ...style }
    })
    slots.forEach((slot, i) => {
      const name = names[i]
      const counts =
        name !== undefined && stays[i] && (written.size === names.length || names.lastIndexOf(name) === i)
      if (counts) this.#change(slot, old[name], wanted[name] as Json)
    })
    this.edits.push(
      ...this.#writer.reshape(slots, stays, added.length > 0 ? Object.fromEntries(added) : undefined),
    )
    return true
  }

  #changeList(list: YAMLSeq.Parsed, isInJson: boolean, old: Json[], wanted: Json[]): boolean {
    if (old.length === 0 || wanted.length === 0) return old.length === wanted.length
    const inFlow = list.flow === true
    const inJson = inFlow && (isJsonMap(list.items[0]) ?? (isInJson || isDoubleQuoted(list.items[0])))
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
      return { start, end: previous, from: inFlow ? start : start + 1, node, inFlow, inJson }
    })
    // Entries go from where the two lists first differ.
    const surplus = Math.max(0, old.length - wanted.length)
    const differs = wanted.findIndex((item, i) => !isSameJson(item, old[i]))
    const firstGone = differs < 0 ? wanted.length : differs
    const stays = slots.map((_, i) => i < firstGone || i >= firstGone + surplus)
    slots.forEach((slot, i) => {
      if (stays[i]) this.#change(slot, old[i], wanted[i < firstGone ? i : i - surplus] as Json)
    })
    const added = wanted.length > old.length ? wanted.slice(old.length) : undefined
    this.edits.push(...this.#writer.reshape(slots, stays, added))
    return true
  }
}
