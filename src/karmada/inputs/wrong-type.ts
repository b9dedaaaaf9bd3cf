import { formatPath, getIn, isObject, type Path } from '../../kube/json.ts'
import type { SourceDocument } from '../../kube/source-document.ts'
import type { Diagnostic } from '../../text/diagnostic.ts'
import type { DecodeError } from '../go-types/decode.ts'

/** For a value under `root` in a sample that Go's decoder refuses. */
export function wrongTypeDiagnostic(
  document: SourceDocument,
  root: Path,
  { error, path }: DecodeError,
): Diagnostic {
  const place = [...root, ...path]
  const value = getIn(document.value, place)
  const needsQuotes = error.endsWith(' string') && !isObject(value) && !Array.isArray(value)
  const subject = place.length ? `\`${formatPath(place)}\`` : 'This document'
  return {
    id: 'field-type',
    severity: 'error',
    message: `${subject} ${needsQuotes ? 'must be text: put it in quotes' : 'has the wrong type'} (${error}).`,
    range: document.rangeOf(place),
  }
}
