import type { Json } from '../json.ts'
import { refuseControlCharacters, syntaxRefusal } from './causes.ts'
import { Decoder, type Reading } from './decode.ts'
import type { Span } from './problem.ts'
import { type EntryReader, type QuickResult, readQuickly } from './quick-reader.ts'
import { parseTree } from './syntax-tree.ts'

/** From this size on, one unusual item of a List is not worth a syntax tree of the whole List. */
const LARGE_DOCUMENT = 100_000

function readFully(text: string, span: Span, reading: Reading, column = 0, depth = 0): Json {
  const { root, error } = parseTree(text, span, column)
  if (error) throw syntaxRefusal(text, span, error)
  return new Decoder(reading).decode(root, depth)
}

/** Reads the one document at `span`, or throws a YamlError. */
export function readValue(text: string, span: Span, reading: Reading): QuickResult {
  const source = text.slice(span.start, span.end)
  refuseControlCharacters(source, span.start)
  const readEntry: EntryReader = ({ start, end }, column, depth) =>
    readFully(text, { start: span.start + start, end: span.start + end }, reading, column, depth)
  const earlierWarnings = reading.warnings.length
  const quick = readQuickly(
    source,
    reading.exactIntegers,
    source.length > LARGE_DOCUMENT ? readEntry : undefined,
  )
  if (quick) return quick
  reading.warnings.length = earlierWarnings
  return { value: readFully(text, span, reading), entries: undefined }
}
