import { refuseControlCharacters, syntaxRefusal } from './causes.ts'
import { Decoder, type Reading } from './decode.ts'
import type { Span } from './problem.ts'
import { type QuickResult, readQuickly } from './quick-reader.ts'
import { parseTree } from './syntax-tree.ts'

/** Reads the one document at `span`, or throws a Refusal. */
export function readValue(text: string, span: Span, reading: Reading): QuickResult {
  const source = text.slice(span.start, span.end)
  refuseControlCharacters(source, span.start)
  const quick = readQuickly(source, reading.exactIntegers)
  if (quick) return quick
  // Kubernetes ends the last line of a file, which a block of text at the very end then keeps.
  const { root, error } = parseTree(source.endsWith('\n') ? source : `${source}\n`, span.start)
  if (error) throw syntaxRefusal(text, span, error)
  return { value: new Decoder(reading).decode(root), entries: undefined }
}
