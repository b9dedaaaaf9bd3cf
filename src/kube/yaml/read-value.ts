import { refuseControlCharacters, syntaxRefusal } from './causes.ts'
import { Decoder, type Reading } from './decode.ts'
import { lineAround } from './extent.ts'
import { type Span, YamlError } from './problem.ts'
import { type QuickResult, readQuickly } from './quick-reader.ts'
import { parseTree } from './syntax-tree.ts'
import { unquotedBang } from './tags.ts'

/**
 * Reads the one document at `span`, or throws a YamlError. The quick reader is 23 times as fast as a syntax
 * tree, which is the difference between following a keystroke and not on a real CRD.
 */
export function readValue(text: string, span: Span, reading: Reading): QuickResult {
  const source = text.slice(span.start, span.end)
  refuseControlCharacters(source, span.start)
  const quick = readQuickly(source, reading.exactIntegers)
  if ('value' in quick) return quick
  const unusual = lineAround(text, span.start + quick.stoppedAt)
  if (quick.isTooWide)
    throw new YamlError('This map is too large: the limit is 250,000 keys.', unusual, 'input-limit')
  const { root, error } = parseTree(text, span, { count: reading, unusual })
  if (error) throw syntaxRefusal(text, span, error)
  const decoder = new Decoder(reading)
  const value = decoder.decode(root)
  const bang = decoder.tagged.map((offset) => unquotedBang(text, offset)).find(Boolean)
  if (bang) throw new YamlError(bang.message, bang, bang.id, bang.fix)
  return { value, entries: undefined }
}
