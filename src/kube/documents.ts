import { LRUCache } from 'lru-cache'
import type { Diagnostic } from '../text/diagnostic.ts'
import { MAX_INPUT_BYTES, sizeRefusal } from './limits.ts'
import { SourceDocument, SourceFile } from './source-document.ts'
import { underlyingCause } from './yaml/causes.ts'
import type { Reading } from './yaml/decode.ts'
import { type Span, type SpanDiagnostic, YamlError } from './yaml/problem.ts'
import { readValue } from './yaml/read-value.ts'
import { cutAtSeams, indentedObjects, joinedDocuments } from './yaml/seams.ts'
import { splitDocuments } from './yaml/split.ts'

export interface ReadOptions {
  /** Keeps 64-bit integers that a float would round as bigints, which the `Json` type does not show. */
  exactIntegers?: boolean
  /** Reads documents that were run together as the separate ones that they are, where that is otherwise an error. */
  separate?: boolean
}

/** With an error there are no documents. Results are cached and aliases share values: never change them. */
export interface ReadResult {
  documents: SourceDocument[]
  diagnostics: Diagnostic[]
}

const MAX_DOCUMENTS = 100_000

const newCache = (): LRUCache<string, ReadResult> =>
  new LRUCache({ max: 32, maxSize: MAX_INPUT_BYTES + 1, sizeCalculation: (_, text) => text.length + 1 })
const caches = { rounded: newCache(), exact: newCache() }

/** Reads YAML or JSON as Kubernetes does. Empty documents are left out. For manifests, use `readInput`. */
export function readDocuments(
  text: string,
  { exactIntegers = false, separate = false }: ReadOptions = {},
): ReadResult {
  const cache = exactIntegers ? caches.exact : caches.rounded
  const known = separate ? undefined : cache.get(text)
  if (known) return known
  const refusal = sizeRefusal(text)
  if (refusal) return { documents: [], diagnostics: [refusal] }
  const result = readFile(new SourceFile(text), exactIntegers, separate)
  if (!separate) cache.set(text, result)
  return result
}

function* spansIn(text: string, separate: boolean): Generator<Span> {
  for (const span of splitDocuments(text)) yield* separate ? cutAtSeams(text, span) : [span]
}

function readFile(file: SourceFile, exactIntegers: boolean, separate: boolean): ReadResult {
  const reading: Reading = { exactIntegers, warnings: [], aliasedBytes: 0, tokens: 0 }
  const documents: SourceDocument[] = []
  let count = 0
  let share = { start: 0, end: 0 }
  for (const span of spansIn(file.text, separate)) {
    try {
      if (++count > MAX_DOCUMENTS)
        throw new YamlError(
          'The input is too large: the limit is 100,000 documents.',
          { start: span.start, end: span.start },
          'input-limit',
        )
      const { value, entries } = readValue(file.text, span, reading)
      const joined = joinedDocuments(file.text, span, indentedObjects(file.text, span))
      if (joined) return { documents: [], diagnostics: [toDiagnostic(file, joined)] }
      if (value === null) continue
      share = { start: share.end, end: span.end }
      documents.push(new SourceDocument(value, { file, span, share, value, entries }))
    } catch (error) {
      if (!(error instanceof YamlError)) throw error
      const cause = underlyingCause(file.text, span, error.problem)
      return { documents: [], diagnostics: [toDiagnostic(file, cause)] }
    }
  }
  share.end = file.text.length
  return { documents, diagnostics: reading.warnings.map((warning) => toDiagnostic(file, warning)) }
}

function toDiagnostic(file: SourceFile, problem: SpanDiagnostic): Diagnostic {
  const { id, severity, message, fix } = problem
  const diagnostic = { id, severity, message, range: file.rangeAt(problem) }
  if (!fix) return diagnostic
  const edits = fix.edits.map((edit) => ({ range: file.rangeAt(edit), text: edit.text }))
  return { ...diagnostic, fix: { title: fix.title, edits } }
}
