import { isScalar, type Scalar } from 'yaml'
import type { TextEdit } from '../text/edits.ts'
import type { Position, Range } from '../text/positions.ts'
import { LineIndex } from '../text/positions.ts'
import { getIn, isSameJson, type Json, type Path, withIn } from './json.ts'
import { toJson, toYaml } from './to-yaml.ts'
import { Editor, type SpanEdit } from './yaml/edit.ts'
import { columnOf, contentEnd, withComments } from './yaml/extent.ts'
import { Locator } from './yaml/locate.ts'
import { type Span, YamlError } from './yaml/problem.ts'
import { readValue } from './yaml/read-value.ts'
import { offsetInScalar } from './yaml/string-offsets.ts'

export interface SourceString {
  style: 'plain' | 'single-quoted' | 'double-quoted' | 'literal' | 'folded'
  /** As written, with its quotes or its block header. */
  raw: string
  range: Range
  /** From a line and column of the string's value to the place in the file. */
  positionOf(inValue: Position): Position
}

export interface Change {
  path: Readonly<Path>
  value: Json | undefined
}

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
  isEntry?: boolean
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
    if (!this.#region.isEntry && this.#path.length === 0) return text.slice(span.start, span.end)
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

  /** A whole document's share of its file, byte for byte. For a part of one, its `text`. */
  get asSaved(): string {
    const { file, share } = this.#region
    return share && this.#path.length === 0 ? file.originalAt(share) : this.text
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
    return new SourceDocument(value, { file, span: entrySpan, value, isEntry: true })
  }

  /** The same place in the file, standing for another value. */
  withValue(value: Json): SourceDocument {
    return new SourceDocument(value, this.#region, this.#path)
  }

  /**
   * The edits to the file that set these paths, or remove those without a value. What is missing on the way
   * is added. All else keeps its value, and comments, order, quotes and block styles stay.
   */
  editsFor(changes: readonly Change[]): TextEdit[] {
    const { file, span, value: old } = this.#region
    const wanted = changes.reduce(
      (root, { path, value }) => withIn(root, [...this.#path, ...path], value) ?? null,
      old,
    )
    const { root } = this.#locator
    const start = root?.range[0] ?? span.start
    const whole = { start, end: root ? contentEnd(file.text, root) : span.end }
    const attempt = (cautious: boolean): SpanEdit[] | undefined => {
      const editor = new Editor(file.text, this.#locator, cautious)
      editor.change({ ...whole, from: start, node: root, inFlow: true }, old, wanted)
      const edits = editor.edits.sort((a, b) => a.start - b.start)
      const pieces = edits.map(
        (edit, i) => file.text.slice(edits[i - 1]?.end ?? span.start, edit.start) + edit.text,
      )
      const edited =
        ' '.repeat(this.#column) +
        pieces.join('') +
        file.text.slice(edits.at(-1)?.end ?? span.start, span.end)
      return root && isSameJson(readAlone(edited, false), wanted) ? edits : undefined
    }
    const edits = isSameJson(old, wanted)
      ? []
      : (attempt(false) ?? attempt(true) ?? [{ ...whole, text: toJson(wanted) }])
    return edits.map((edit) => ({ range: file.rangeAt(edit), text: edit.text }))
  }

  /** The edit that puts `yaml` in place of the block that `child(path).text` gives. */
  editToText(path: Readonly<Path>, yaml: string): TextEdit {
    const { file } = this.#region
    const span = withComments(file.text, this.#spanOf(path, 'value'))
    const indent = ' '.repeat(columnOf(file.text, span.start))
    return { range: file.rangeAt(span), text: yaml.trimEnd().replace(/\n(?=.)/g, `\n${indent}`) }
  }

  /** The one edit that sets a path. */
  editFor(path: Readonly<Path>, value: Json): TextEdit {
    return (
      this.editsFor([{ path, value }])[0] ?? {
        range: { start: this.range.start, end: this.range.start },
        text: '',
      }
    )
  }

  get #column(): number {
    const { file, span, isEntry } = this.#region
    return isEntry && file.text[span.start] !== '{' ? columnOf(file.text, span.start) : 0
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

function readAlone(text: string, exactIntegers: boolean): Json | undefined {
  try {
    return readValue(
      text,
      { start: 0, end: text.length },
      { exactIntegers, warnings: [], aliasedBytes: 0, tokens: 0 },
    ).value
  } catch (error) {
    if (error instanceof YamlError) return undefined
    throw error
  }
}
