import { isObject, type Json, type JsonObject, setKey } from '../json.ts'
import { MAX_DEPTH } from '../limits.ts'
import type { Span } from './problem.ts'
import { QuickScanner, UNUSUAL } from './quick-scanner.ts'

/** More than etcd could store. Each walk over a map of a million keys takes over a second. */
const MAX_KEYS = 250_000
const TOO_WIDE = Symbol('too wide')

export interface QuickResult {
  value: Json
  /** Where the entries of a List or of a top-level list are, so that one can be parsed without the rest. */
  entries: Map<Json, Span> | undefined
}

/**
 * Reads the plain YAML and JSON that kubectl and most people write, many times faster than a syntax tree
 * is built and in a fraction of the memory. It judges nothing: at an anchor, a tag, a duplicate key, a
 * mistake or anything else unusual it gives up, and the `yaml` package reads the document instead.
 */
export function readQuickly(
  source: string,
  exactIntegers: boolean,
): QuickResult | { stoppedAt: number; isTooWide?: true } {
  const reader = new QuickReader(source, exactIntegers)
  try {
    return reader.read()
  } catch (error) {
    if (error === TOO_WIDE) return { stoppedAt: reader.at, isTooWide: true }
    if (error === UNUSUAL) return { stoppedAt: reader.at }
    throw error
  }
}

class QuickReader extends QuickScanner {
  #entries: QuickResult['entries']

  read(): QuickResult {
    this.skipBlankLines()
    const value = this.indent < 0 ? null : this.#node(-1, 1)
    if (this.indent >= 0) throw UNUSUAL
    return { value, entries: this.#entries }
  }

  /** A value that starts its line or follows a dash. Like `#value`, it stops at the next line with content. */
  #node(parentIndent: number, depth: number): Json {
    if (this.atDash()) return this.#list(depth)
    const key = this.blockKey()
    return key === undefined ? this.#value(parentIndent, depth) : this.#map(key, depth)
  }

  #value(parentIndent: number, depth: number): Json {
    const first = this.source[this.at]
    let value: Json
    if (first === '{' || first === '[') value = this.#flow(depth)
    else if (first === '"' || first === "'") value = this.quoted()
    else if (first === '|' || first === '>') value = this.blockScalar(parentIndent)
    else value = this.blockPlain(parentIndent)
    if (!this.finishLine()) throw UNUSUAL
    return value
  }

  #map(firstKey: string, depth: number): JsonObject {
    if (depth > MAX_DEPTH) throw UNUSUAL
    const { indent } = this
    const object: JsonObject = {}
    let count = 0
    for (let key: string | undefined = firstKey; key !== undefined; key = this.blockKey()) {
      if (++count > MAX_KEYS) throw TOO_WIDE
      let value: Json = null
      if (!this.finishLine()) value = this.#value(indent, depth + 1)
      else if (this.indent > indent || (this.indent === indent && this.atDash())) {
        value = this.#node(indent, depth + 1)
      }
      addMember(object, key, value)
      if (this.indent < indent) return object
      if (this.indent > indent) break
    }
    throw UNUSUAL
  }

  #list(depth: number): Json[] {
    if (depth > MAX_DEPTH) throw UNUSUAL
    const { indent } = this
    const list: Json[] = []
    while (this.indent === indent && this.atDash()) {
      const dash = this.at++
      if (!this.finishLine()) this.indent += this.at - dash
      const start = this.at
      const value = this.indent > indent ? this.#node(indent, depth + 1) : null
      this.#addEntry(list, value, depth, start, this.contentEnd)
    }
    if (this.indent > indent) throw UNUSUAL
    return list
  }

  #flow(depth: number): Json {
    const first = this.source[this.at]
    if (first === '"' || first === "'") return this.quoted()
    if (first !== '{' && first !== '[') return this.flowPlain()
    if (depth > MAX_DEPTH) throw UNUSUAL
    const close = first === '{' ? '}' : ']'
    const collection: JsonObject | Json[] = first === '{' ? {} : []
    this.at++
    for (let count = 1; this.nextInFlow() !== close; count++) {
      if (Array.isArray(collection)) {
        const start = this.at
        const value = this.#flow(depth + 1)
        this.#addEntry(collection, value, depth, start, this.at)
      } else {
        if (count > MAX_KEYS) throw TOO_WIDE
        const key = this.flowKey()
        this.nextInFlow()
        addMember(collection, key, this.#flow(depth + 1))
      }
      const next = this.nextInFlow()
      if (next === ',') this.at++
      else if (next !== close) throw UNUSUAL
    }
    this.at++
    return collection
  }

  #addEntry(list: Json[], value: Json, depth: number, start: number, end: number): void {
    list.push(value)
    if (depth > 2 || !isObject(value) || !('kind' in value || 'metadata' in value)) return
    this.#entries ??= new Map()
    this.#entries.set(value, { start, end })
  }
}

function addMember(object: JsonObject, key: string, value: Json): void {
  if (Object.hasOwn(object, key)) throw UNUSUAL
  setKey(object, key, value)
}
