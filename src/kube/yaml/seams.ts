import { lineAround } from './extent.ts'
import type { Span, SpanDiagnostic } from './problem.ts'

/** Where a document begins inside another one, because the `---` between them is missing. */
export interface Seam {
  /** Where the earlier document ends. */
  end: number
  /** Where the later one starts. What lies between is an indented `---`, or the indentation of its first line. */
  start: number
  /** How far all its lines are indented. */
  indent: number
}

/** An object has the first two once, and a test case the third. */
export const DOCUMENT_KEYS: readonly string[] = ['apiVersion', 'kind', 'operation']

export const REPEATED =
  'This key is given twice. If a second document starts above it, put a "---" line between the two.'
const JOINED = 'A second document starts here, and the "---" line before it is missing.'
const INDENTED = 'A second document starts here, but it is indented and so is read as part of the one above.'

/** The start of the comments, blank lines and `---` that stand just above a line. */
function preambleStart(text: string, lineStart: number, floor: number, pattern: RegExp): number {
  let start = lineStart
  while (start > floor) {
    const above = lineAround(text, start - 1)
    if (!pattern.test(text.slice(above.start, above.end))) break
    start = above.start
  }
  return Math.max(start, floor)
}

const isWhole = (keys: Set<string>): boolean =>
  keys.has('operation') || (keys.has('apiVersion') && keys.has('kind'))

/**
 * A new document starts at each unindented key that the current one already has. If that would leave a part
 * which is no document, as when one line was typed twice, there is no telling where to cut.
 */
function repeatedKeys(text: string, span: Span): Seam[] {
  const seams: Seam[] = []
  let seen = new Set<string>()
  for (const { 1: key = '', index } of text.slice(span.start, span.end).matchAll(/^(\w+):(?= |$)/gm)) {
    if (seen.has(key)) {
      if (!isWhole(seen)) return []
      // An editor indents the line that a paste starts on, and leaves the others as they were.
      const here = span.start + index
      const above = lineAround(text, here - 1)
      const [, indent] = /^( +)apiVersion: /.exec(text.slice(above.start, above.end)) ?? []
      const isFirstLineIndented = indent !== undefined && key === 'kind'
      const end = isFirstLineIndented ? above.start : preambleStart(text, here, span.start, /^#|^ +--- *$/)
      const marker = isFirstLineIndented ? indent : (/^ +--- *\n/.exec(text.slice(end, here))?.[0] ?? '')
      seams.push({ end, start: end + marker.length, indent: 0 })
      seen = new Set(isFirstLineIndented ? ['apiVersion'] : [])
    }
    seen.add(key)
  }
  return isWhole(seen) ? seams : []
}

const INDENTED_HEADER = /^( +)apiVersion: \S+\n\1(?:kind: \w+\n\1metadata:|items:)/gm
const OPENS_BLOCK = /(?:^ *-|:|[:-] +[|>][-+\d]*)(?: +[&!]\S+)* *(?: #.*)?$/
const STARTS_OBJECT = /^(?:(apiVersion|kind|spec|data):|---|#)/

/** Whether the block that starts at `block` is a text of manifests, or one object whose keys are in an unusual order. */
function isMeant(source: string, block: number, { 1: spaces, index }: RegExpExecArray): boolean {
  const [opening, key] = STARTS_OBJECT.exec(source.slice(block, index).trimStart()) ?? []
  if (block === 0 || !opening) return false
  const above = lineAround(source, block - 1)
  const isText = /[|>][-+\d]* *(?:#.*)?$/.test(source.slice(above.start, above.end))
  return isText || (key !== undefined && !source.includes(`\n${spaces}${key}:`, index - 1))
}

/**
 * Whole objects that fill the end of a document without a key or a dash of their own. One that is nested on
 * purpose, as in a Work, follows its key. One inside a block of manifests follows another object.
 */
export function indentedObjects(text: string, span: Span): Seam[] {
  const seams: Seam[] = []
  const source = text.slice(span.start, span.end)
  if (!source.includes(' apiVersion: ')) return seams
  const tails = new Map<number, number>()
  for (const header of source.matchAll(INDENTED_HEADER)) {
    const { 1: spaces = '', index } = header
    const indent = spaces.length
    if (!tails.has(indent))
      tails.set(indent, preambleStart(source, source.length, 0, new RegExp(`^ {${indent}}|^\\s*(?:#|$)`)))
    const block = tails.get(indent) ?? 0
    if (index < block) continue
    const end = preambleStart(source, index, 0, /^\s*(?:#.*|---\s*)?$/)
    if (end === 0) continue
    const above = lineAround(source, end - 1)
    if (OPENS_BLOCK.test(source.slice(above.start, above.end))) continue
    if (seams.length === 0 && isMeant(source, block, header)) break
    const marker = /^[\s\S]*?--- *\n/.exec(source.slice(end, index))?.[0] ?? ''
    seams.push({ end: span.start + end, start: span.start + end + marker.length, indent })
  }
  return seams
}

export function seamsIn(text: string, span: Span): Seam[] {
  const source = text.slice(span.start, span.end)
  const isRepeated = (key: string): boolean => (source.match(new RegExp(`^${key}:`, 'gm'))?.length ?? 0) > 1
  const repeated = DOCUMENT_KEYS.some(isRepeated) ? repeatedKeys(text, span) : []
  return repeated.length > 0 ? repeated : indentedObjects(text, span)
}

/** The error for the seams of one document. Its fix separates them all. */
export function joinedDocuments(text: string, span: Span, seams: Seam[]): SpanDiagnostic | undefined {
  const [first] = seams
  if (!first) return undefined
  const edits = seams.map(({ end, start, indent }, i) => {
    const last = indent > 0 ? (seams[i + 1]?.end ?? span.end) : start
    const dedented = text.slice(start, last).replace(new RegExp(`^ {1,${indent || 1}}`, 'gm'), '')
    return { start: end, end: last, text: `---\n${dedented}` }
  })
  const content = /(?:\s|#.*)*/y
  content.lastIndex = first.start
  content.test(text)
  return {
    id: 'documents-joined',
    severity: 'error',
    message: first.indent > 0 ? INDENTED : JOINED,
    start: content.lastIndex,
    end: lineAround(text, content.lastIndex).end,
    fix: { title: 'Separate the documents', edits },
  }
}

/** The stretches of a span that are documents of their own. */
export const cutAtSeams = (text: string, span: Span): Span[] => {
  const seams = seamsIn(text, span)
  const starts = [span.start, ...seams.map(({ start }) => start)]
  return starts.map((start, i) => ({ start, end: seams[i]?.end ?? span.end }))
}
