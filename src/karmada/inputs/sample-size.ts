import type { Json } from '../../kube/json.ts'
import type { SourceDocument } from '../../kube/source-document.ts'
import type { Diagnostic } from '../../text/diagnostic.ts'

/** Each map and list becomes a Lua table, which takes far more memory than its two characters of text. */
const MAX_TABLES = 500_000

export function sampleSizeRefusal(documents: readonly SourceDocument[]): Diagnostic | undefined {
  let tables = 0
  const exceeds = (value: Json): boolean =>
    typeof value === 'object' &&
    value !== null &&
    (++tables > MAX_TABLES || Object.values(value).some(exceeds))
  if (!documents.some(({ value }) => exceeds(value))) return undefined
  const message = `The input is too large: the limit is ${MAX_TABLES.toLocaleString('en')} maps and lists.`
  return { id: 'input-limit', severity: 'error', message }
}
