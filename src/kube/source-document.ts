import { isScalar, type Scalar } from 'yaml'
import type { Fix } from '../text/diagnostic.ts'
import type { TextEdit } from '../text/edits.ts'
import type { Position, Range } from '../text/positions.ts'
import { LineIndex } from '../text/positions.ts'
import { getIn, type Json, type Path } from './json.ts'
import { toYaml } from './to-yaml.ts'
import { type Change, editDocument, readAlone, type Shared } from './yaml/edit-document.ts'
import { columnOf, contentEnd, withComments } from './yaml/extent.ts'
import { Locator } from './yaml/locate.ts'
import type { Span } from './yaml/problem.ts'
import { offsetInScalar } from './yaml/string-offsets.ts'

export interface SourceString {
  style: 'plain' | 'single-quoted' | 'double-quoted' | 'literal' | 'folded'
  /** As written, with its quotes or its block header. */
  raw: string
  range: Range
  /** From a line and column of the string's value to the place in the file. */
  positionOf(inValue: Position): Position
}

export type { Change, Shared }

export type Edited = { edits: TextEdit[] } | { refusal: string }

const styles: Record<Scalar.Type, SourceString['style']> = {
  PLAIN: 'plain',
  QUOTE_SINGLE: 'single-quoted',
  QUOTE_DOUBLE: 'double-quoted',
  BLOCK_LITERAL: 'literal',
  BLOCK_FOLDED: 'folded',
}

/** A file's text with plain line feeds. Lines and columns are the same as in the original. */
export class SourceFile {
  readonly text: string
  readonly #original: string
  #lines: LineIndex | undefined
  #originalLines: LineIndex | undefined

  constructor(original: string) {
    this.#original = original
    // Files joined with `cat` have byte order marks in the middle too.
    this.text = original.replace(/\r\n?/g, '\n').replace(/^\uFEFF/gm, '')
  }

  rangeAt({ start, end }: Span): Range {
    this.#lines ??= new LineIndex(this.text)
    return this.#lines.rangeAt(start, end)
  }

  /** The same stretch with the file's own line endings and byte order mark. */
  originalAt(span: Span): string {
    this.#originalLines ??= new LineIndex(this.#original)
    const { start, end } = this.rangeAt(span)
    return this.#original.slice(
      span.start && this.#originalLines.offsetAt(start),
      this.#originalLines.offsetAt(end),
    )
  }
}

/** A stretch of a file that parses on its own: a whole document, or an entry of a list. */
interface Region {
  file: SourceFile
  span: Span
  value: Json
  /** Of a whole document: its span with the markers and comments around it. These make up the file. */
  share?: Span
  /** Of an entry: the region of its list. */
  whole?: Region
  /** Relative to the start of the span. */
  entries?: Map<Json, Span>
  locator?: Locator
}

/** A value and where it came from. Most are never asked for a place, so places are found on demand. */
export class SourceDocument {
  readonly value: Json
  readonly #region: Region
  readonly #path: Readonly<Path>

  constructor(value: Json, region: Region, path: Readonly<Path> = []) {
    this.value = value
    this.#region = region
    this.#path = path
  }

  /** Text that reads back as `value` on its own, with the comments it had where that is possible. */
  get text(): string {
    const { text } = this.#region.file
    const span = this.#span
    if (!this.#region.whole && this.#path.length === 0) return text.slice(span.start, span.end)
    const isFlow = /[{[]/.test(text[span.start] ?? '')
    const { start, end, above } = isFlow ? { ...span, above: [] } : withComments(text, span)
    const cut = text.slice(start, end)
    // Brackets close at the indentation of the line they opened on.
    const column = isFlow ? columnOf(cut, cut.length - 1) : columnOf(text, start)
    const dedented = `${above.join('')}${cut.replace(new RegExp(`\n {0,${column}}`, 'g'), '\n')}\n`
    const written = toYaml(this.value)
    // An entry cut out of its list may have lost an anchor that it refers to.
    return toYaml(readAlone(dedented, true)) === written ? dedented : written
  }

  /** A whole document's share of its file, byte for byte. For an item of a List, its `text` below the List's comments. */
  get asSaved(): string {
    const { file, share } = this.#region
    if (share && this.#path.length === 0) return file.originalAt(share)
    const { share: list, value } = this.#region.whole ?? this.#region
    if (!list || Array.isArray(value)) return this.text
    const [head = ''] = file.text.slice(list.start, this.#span.start).split(/^items:/m)
    return (head.match(/^#.*\n/gm) ?? []).join('') + this.text
  }

  get range(): Range {
    return this.#region.file.rangeAt(this.#span)
  }

  /** Falls back to the nearest ancestor when the path is absent. */
  rangeOf(path: Readonly<Path>, part: 'key' | 'value' = 'value'): Range {
    return this.#region.file.rangeAt(this.#spanOf(path, part))
  }

  stringAt(path: Readonly<Path>): SourceString | undefined {
    const value = getIn(this.value, path)
    if (typeof value !== 'string') return undefined
    const { node: written, missing } = this.#locator.find([...this.#path, ...path])
    const node = this.#locator.resolve(written)
    if (missing.length > 0 || !isScalar(node)) return undefined
    const { file } = this.#region
    const [start] = node.range
    const end = contentEnd(file.text, node)
    const raw = file.text.slice(start, end)
    return {
      style: styles[node.type ?? 'PLAIN'],
      raw,
      range: file.rangeAt({ start, end }),
      positionOf(inValue: Position): Position {
        const offset = start + offsetInScalar(raw, value, new LineIndex(value).offsetAt(inValue))
        return file.rangeAt({ start: offset, end: offset }).start
      },
    }
  }

  /** The value at a path, as a document of its own. */
  child(path: Readonly<Path>): SourceDocument | undefined {
    const value = getIn(this.value, path)
    if (value === undefined || value === null) return undefined
    const { file, span, entries } = this.#region
    const entry = entries?.get(value)
    if (!entry) return new SourceDocument(value, this.#region, [...this.#path, ...path])
    const entrySpan = { start: span.start + entry.start, end: span.start + entry.end }
    return new SourceDocument(value, { file, span: entrySpan, value, whole: this.#region })
  }

  /** The same place in the file, standing for another value. */
  withValue(value: Json): SourceDocument {
    return new SourceDocument(value, this.#region, this.#path)
  }

  /**
   * The edits to the file that make these changes. All else keeps its value and its text: comments, order,
   * quotes, block and flow styles, anchors, aliases, tags and line endings. If that cannot be done, says why.
   */
  edit(changes: readonly Change[], shared?: Shared): Edited {
    return SourceDocument.editAll([[this, changes]], shared)
  }

  /** The same for several documents of one file, such as the items of a List that share an anchor. */
  static editAll(all: [SourceDocument, readonly Change[]][], shared: Shared = 'refuse'): Edited {
    const byRegion = new Map<Region, { first: SourceDocument; changes: Change[] }>()
    for (const [document, changes] of all.filter(([, changes]) => changes.length > 0)) {
      const group = byRegion.get(document.#region) ?? { first: document, changes: [] }
      group.changes.push(...changes.map(({ path, value }) => ({ path: [...document.#path, ...path], value })))
      byRegion.set(document.#region, group)
    }
    const found: TextEdit[] = []
    for (const [{ file, span, value }, { first, changes }] of byRegion) {
      const editable = { text: file.text, span, value, column: first.#column, locator: first.#locator }
      const { edits, alias } = editDocument(editable, changes, shared)
      if (!edits) {
        const start = alias?.range[0] ?? span.start
        const { line } = file.rangeAt({ start, end: start }).start
        const refusal = alias
          ? `The alias *${alias.source} on line ${line} shares this value, so the edit would change both places or lose the alias. Make the edit in the file itself.`
          : `The document on line ${line} cannot be edited without rewriting other parts of it. Make the edit in the file itself.`
        return { refusal }
      }
      found.push(...edits.map((edit) => ({ range: file.rangeAt(edit), text: edit.text })))
    }
    return { edits: found }
  }

  /** None if the edit is refused. */
  editsFor(changes: readonly Change[], shared?: Shared): TextEdit[] {
    const edited = this.edit(changes, shared)
    return 'edits' in edited ? edited.edits : []
  }

  /** Absent if the edit is refused, or changes nothing. */
  fixFor(title: string, changes: readonly Change[], shared?: Shared): Fix | undefined {
    const edits = this.editsFor(changes, shared)
    return edits.length > 0 ? { title, edits } : undefined
  }

  /** The edit that puts `yaml` in place of the block that `child(path).text` gives. */
  editToText(path: Readonly<Path>, yaml: string): TextEdit {
    const { file } = this.#region
    const span = withComments(file.text, this.#spanOf(path, 'value'))
    const indent = ' '.repeat(columnOf(file.text, span.start))
    return { range: file.rangeAt(span), text: yaml.trimEnd().replace(/\n(?=.)/g, `\n${indent}`) }
  }

  get #column(): number {
    const { file, span, whole } = this.#region
    return whole && file.text[span.start] !== '{' ? columnOf(file.text, span.start) : 0
  }

  get #locator(): Locator {
    const { file, span } = this.#region
    this.#region.locator ??= new Locator(file.text, span, this.#column)
    return this.#region.locator
  }

  get #span(): Span {
    return this.#path.length === 0 ? this.#region.span : this.#spanOf([], 'value')
  }

  #spanOf(path: Readonly<Path>, part: 'key' | 'value'): Span {
    const { key, node } = this.#locator.find([...this.#path, ...path])
    const isEmpty = !node || node.range[0] === node.range[1]
    const shown = part === 'key' || isEmpty ? (key ?? node) : node
    if (!shown) return { start: this.#region.span.start, end: this.#region.span.start }
    return { start: shown.range[0], end: contentEnd(this.#region.file.text, shown) }
  }
}
