import { type Alias, isAlias, isMap, isScalar, isSeq, type ParsedNode, type Scalar, type YAMLMap } from 'yaml'
import { isObject, type Json, type JsonObject, setKey } from '../json.ts'
import { MAX_DEPTH, MAX_INPUT_BYTES } from '../limits.ts'
import { type Span, type SpanDiagnostic, tooDeep, YamlError } from './problem.ts'
import { formatFloatKey, readInteger, resolvePlain, type ScalarValue } from './scalars.ts'
import { DOCUMENT_KEYS, REPEATED } from './seams.ts'
import { checkTypography } from './typography.ts'

const TAG_PREFIX = 'tag:yaml.org,2002:'
const MAX_WARNINGS = 100
/** What a value counts for, besides its text, when aliases are weighed against the size limit. */
const BYTES_PER_VALUE = 10

/** What the documents of one file share. */
export interface Reading {
  exactIntegers: boolean
  warnings: SpanDiagnostic[]
  aliasedBytes: number
  tokens: number
}

interface Extent {
  values: number
  bytes: number
  levels: number
}

const spanOf = ({ range }: ParsedNode): Span => ({ start: range[0], end: range[1] })

export const isMergeKey = (key: ParsedNode): boolean =>
  isScalar(key) && key.value === '<<' && key.type === 'PLAIN'

function decodeScalar(node: Scalar.Parsed, exactIntegers: boolean): ScalarValue {
  const text = node.source
  if (!node.tag) return node.type === 'PLAIN' ? resolvePlain(text, exactIntegers) : text
  const tag = node.tag.startsWith(TAG_PREFIX) ? node.tag.slice(TAG_PREFIX.length) : ''
  const value = resolvePlain(text, exactIntegers)
  const fits: Record<string, boolean> = {
    null: value === null,
    bool: typeof value === 'boolean',
    int: readInteger(text) !== undefined,
    float: typeof value === 'number' || typeof value === 'bigint',
    binary:
      /^[A-Za-z\d+/]*={0,2}$/.test(text.replaceAll('\n', '')) && text.replaceAll('\n', '').length % 4 === 0,
  }
  if (!Object.hasOwn(fits, tag)) return text
  if (!fits[tag]) throw new YamlError(`This value is not a valid !!${tag}.`, spanOf(node))
  if (tag !== 'binary') return value
  return new TextDecoder().decode(Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0)))
}

/** JSON has only text keys, so `on` becomes "true" and `0x10` becomes "16". */
export function keyText(node: ParsedNode): string | undefined {
  if (!isScalar(node)) return undefined
  const value = decodeScalar(node, true)
  if (value === null) return undefined
  return typeof value === 'number' && readInteger(node.source) === undefined
    ? formatFloatKey(value)
    : String(value)
}

/** In braces, a comment of another language or a curly quote would otherwise become part of the next key. */
function refuseStrayText(key: ParsedNode): void {
  if (!isScalar(key) || key.type !== 'PLAIN') return
  const spansLines = key.range[1] - key.range[0] > key.source.length
  if (spansLines || /^(?:\/[/*] |[“”„])/.test(key.source)) {
    throw new YamlError('This is not a key. Is a comma or a colon missing?', spanOf(key))
  }
}

/** The share of a document that may come from aliases before Kubernetes calls it excessive. */
const allowedAliasShare = (values: number): number =>
  0.99 - 0.89 * Math.min(1, Math.max(0, (values - 400_000) / 3_600_000))

/** Turns one document's tree into the JSON that Kubernetes makes of it. An alias shares its anchor's value. */
export class Decoder {
  readonly aliasTargets = new Map<Alias, ParsedNode>()
  /** Where the values with a tag of the author's own are. */
  readonly tagged: number[] = []
  readonly #reading: Reading
  readonly #anchors = new Map<string, { node: ParsedNode; done?: Extent & { value: Json } }>()
  #values = 0
  #aliasedValues = 0
  #bytes = 0
  #deepest = 0

  constructor(reading: Reading) {
    this.#reading = reading
  }

  decode(node: ParsedNode | null, depth = 0): Json {
    if (!node) return null
    if (isAlias(node)) return this.#alias(node, depth)
    if (!node.anchor) return this.#content(node, depth)
    const [values, bytes, deepest] = [this.#values, this.#bytes, this.#deepest]
    const anchor: { node: ParsedNode; done?: Extent & { value: Json } } = { node }
    this.#anchors.set(node.anchor, anchor)
    this.#deepest = depth
    const value = this.#content(node, depth)
    anchor.done = {
      value,
      values: this.#values - values,
      bytes: this.#bytes - bytes,
      levels: this.#deepest - depth,
    }
    this.#deepest = Math.max(deepest, this.#deepest)
    return value
  }

  #content(node: ParsedNode, depth: number): Json {
    this.#values++
    if (node.tag?.startsWith('!')) this.tagged.push(node.range[0])
    this.#bytes += BYTES_PER_VALUE
    if (isScalar(node)) return this.#scalar(node)
    this.#reach(depth + 1, node)
    if (isMap(node)) return this.#map(node, depth + 1)
    return isSeq(node) ? node.items.map((item) => this.decode(item, depth + 1)) : null
  }

  #reach(depth: number, node: ParsedNode): void {
    if (depth > MAX_DEPTH) throw tooDeep(spanOf(node))
    this.#deepest = Math.max(this.#deepest, depth)
  }

  #scalar(node: Scalar.Parsed): Json {
    this.#bytes += node.source.length
    if (node.type === 'PLAIN') this.#warn(checkTypography(node.source, spanOf(node)))
    const value = decodeScalar(node, this.#reading.exactIntegers)
    if (typeof value === 'number' && !Number.isFinite(value)) {
      const message = `Kubernetes cannot store ${node.source}, because JSON has no such number. Put it in quotes.`
      throw new YamlError(message, spanOf(node))
    }
    return value as Json
  }

  #alias(node: Alias.Parsed, depth: number): Json {
    const anchor = this.#anchors.get(node.source)
    if (!anchor) {
      const message = `No anchor &${node.source} comes before this alias in the document. If this is text, put it in quotes.`
      throw new YamlError(message, spanOf(node))
    }
    if (!anchor.done) throw new YamlError(`The anchor &${node.source} contains itself.`, spanOf(node))
    const { value, values, bytes, levels } = anchor.done
    this.aliasTargets.set(node, anchor.node)
    this.#reach(depth + levels, node)
    this.#values += values + 1
    this.#aliasedValues += values
    this.#bytes += bytes
    this.#reading.aliasedBytes += bytes
    const isExcessive =
      this.#values > 1000 && this.#aliasedValues / this.#values > allowedAliasShare(this.#values)
    if (isExcessive || this.#reading.aliasedBytes > MAX_INPUT_BYTES) {
      const message = 'Excessive aliasing: the aliases expand past the limit. Write the repeated parts out.'
      throw new YamlError(message, spanOf(node), 'input-limit')
    }
    return value
  }

  #map(node: YAMLMap.Parsed, depth: number): JsonObject {
    const object: JsonObject = {}
    const written = new Set<string>()
    for (const { key, value } of node.items) {
      if (isMergeKey(key)) {
        this.#merge(object, this.decode(value, depth), key)
        continue
      }
      if (node.flow) refuseStrayText(key)
      const name = this.#key(key, depth)
      if (written.has(name)) {
        if (depth === 1 && DOCUMENT_KEYS.includes(name))
          throw new YamlError(REPEATED, spanOf(key), 'documents-joined')
        const hint = depth === 1 ? ' Is a "---" line missing between two documents?' : ''
        const message = `The key "${name}" appears twice here, and only this later value counts.${hint}`
        this.#warn({ id: 'duplicate-key', severity: 'warning', message, ...spanOf(key) })
      }
      written.add(name)
      setKey(object, name, this.decode(value, depth))
    }
    return object
  }

  #key(key: ParsedNode, depth: number): string {
    this.decode(key, depth)
    const name = keyText(isAlias(key) ? (this.aliasTargets.get(key) ?? key) : key)
    if (name !== undefined) return name
    const message = isScalar(key)
      ? 'A key cannot be empty or null. Put it in quotes.'
      : 'A key must be text, not a map or a list. If the braces are part of a value, put it in quotes.'
    throw new YamlError(message, spanOf(key))
  }

  /** Against the YAML standard, but as in Kubernetes, a merge overrides the keys written before it. */
  #merge(object: JsonObject, merged: Json, key: ParsedNode): void {
    for (const source of Array.isArray(merged) ? merged.toReversed() : [merged]) {
      if (!isObject(source)) throw new YamlError('"<<" needs a map or a list of maps to merge.', spanOf(key))
      for (const [name, value] of Object.entries(source)) setKey(object, name, value)
    }
  }

  #warn(problem: SpanDiagnostic | undefined): void {
    if (problem && this.#reading.warnings.length < MAX_WARNINGS) this.#reading.warnings.push(problem)
  }
}
