import { diffLines } from 'diff/lib/diff/line.js'
import { type Alias, isMap, isSeq, type ParsedNode } from 'yaml'
import { getIn, isSameJson, type Json, type Path, withIn } from '../json.ts'
import { toJson } from '../to-yaml.ts'
import { isMergeKey, keyText } from './decode.ts'
import { Editor, type Manner } from './edit.ts'
import type { SpanEdit } from './edit-writer.ts'
import { contentEnd, lineAround, lineEnd } from './extent.ts'
import type { Locator } from './locate.ts'
import { type Span, YamlError } from './problem.ts'
import { readValue } from './read-value.ts'

/** Sets a path or, without a value, removes it. What is missing on the way is added. */
export interface Change {
  path: Readonly<Path>
  value: Json | undefined
}

/**
 * What becomes of a change to a value that an anchor shares with other places.
 * - `refuse`: it is refused, unless the changes give all those places the same value.
 * - `follow`: it is made where the value is written, and every alias follows.
 * - `split`: the other places keep their value, and aliases are written out. Nothing is refused.
 */
export type Shared = 'refuse' | 'follow' | 'split'

/** A stretch of a file's text that parses on its own, once it is indented by `column`. */
interface Editable {
  text: string
  span: Span
  column: number
  value: Json
  locator: Locator
}

export function readAlone(text: string, exactIntegers: boolean): Json | undefined {
  try {
    const reading = { exactIntegers, warnings: [], aliasedBytes: 0, tokens: 0 }
    return readValue(text, { start: 0, end: text.length }, reading).value
  } catch (error) {
    if (error instanceof YamlError) return undefined
    throw error
  }
}

function* writtenNodes(node: ParsedNode | null, path: Path): Generator<[ParsedNode | null, Path]> {
  yield [node, path]
  if (isSeq(node))
    for (const [index, item] of node.items.entries()) yield* writtenNodes(item, [...path, index])
  if (!isMap(node)) return
  for (const { key, value } of node.items)
    yield* writtenNodes(value, isMergeKey(key) ? path : [...path, keyText(key) ?? ''])
}

/** The same changes, by paths that lead through no alias. */
function whereWritten(locator: Locator, changes: readonly Change[]): Change[] {
  const paths = new Map(writtenNodes(locator.root, []))
  return changes.map(({ path, value }) => {
    const { node, missing } = locator.find(path)
    const written = node && paths.get(value === undefined ? node : locator.resolve(node))
    return { path: written ? [...written, ...missing] : path, value }
  })
}

function editedText(text: string, { start, end }: Span, edits: SpanEdit[]): string {
  const pieces = edits.map((edit, i) => text.slice(edits[i - 1]?.end ?? start, edit.start) + edit.text)
  return pieces.join('') + text.slice(edits.at(-1)?.end ?? start, end)
}

/** The same edits by whole lines, so that a line that stays is not written again, and keeps its ending. */
function byLine(text: string, edits: SpanEdit[]): SpanEdit[] {
  const [first, last] = [edits[0], edits.at(-1)]
  const spansLines = edits.some((edit) => (text.slice(edit.start, edit.end) + edit.text).includes('\n'))
  if (!first || !last || !spansLines) return edits
  const span = { start: lineAround(text, first.start).start, end: lineEnd(text, last.end) + 1 }
  const parts = diffLines(text.slice(span.start, span.end), editedText(text, span, edits), {
    maxEditLength: 1000,
  })
  if (!parts) return edits
  const hunks: SpanEdit[] = []
  let at = span.start
  for (const { added, removed, value } of parts) {
    if ((added || removed) && hunks.at(-1)?.end !== at) hunks.push({ start: at, end: at, text: '' })
    const hunk = hunks.at(-1) as SpanEdit
    if (added) hunk.text += value
    else at += value.length
    if (removed) hunk.end = at
  }
  return hunks.map(({ start, end, text: lines }) =>
    start < end && text[end - 1] === '\n' && lines.endsWith('\n')
      ? { start, end: end - 1, text: lines.slice(0, -1) }
      : { start, end, text: lines },
  )
}

/** From the manner that changes least to the one that changes most. */
const manners: Manner[] = [false, true].flatMap((cautious) =>
  [false, true].map((splits) => ({ cautious, splits })),
)

/** The edits that make the changes, each read back before it is given. If there are none, any alias to blame. */
export function editDocument(
  { text, span, column, value: old, locator }: Editable,
  changes: readonly Change[],
  shared: Shared,
): { edits?: SpanEdit[]; alias?: Alias.Parsed } {
  const follows = shared === 'follow'
  const changed = (each: readonly Change[]): Json =>
    each.reduce((root, { path, value }) => withIn(root, path, value) ?? null, old)
  const wanted = changed(changes)
  if (isSameJson(old, wanted)) return { edits: [] }
  const written = follows ? changed(whereWritten(locator, changes)) : wanted
  const isRight = (read: Json | undefined): boolean =>
    follows
      ? read !== undefined && changes.every(({ path }) => isSameJson(getIn(read, path), getIn(wanted, path)))
      : isSameJson(read, wanted)

  const { root } = locator
  let alias: Alias.Parsed | undefined
  for (const manner of manners) {
    if (!root) break
    const editor = new Editor(text, locator, manner)
    editor.changeRoot(root, old, written)
    alias ??= editor.splitAlias
    if (editor.splitAlias && shared !== 'split') break
    const edits = editor.edits.sort((a, b) => a.start - b.start)
    const edited = ' '.repeat(column) + editedText(text, span, edits)
    if (isRight(readAlone(edited, false)) || isRight(readAlone(edited, true)))
      return { edits: byLine(text, edits) }
  }
  if (shared !== 'split') return { alias }
  const whole = root ? { start: root.range[0], end: contentEnd(text, root) } : span
  return { edits: [{ ...whole, text: toJson(wanted) }] }
}
