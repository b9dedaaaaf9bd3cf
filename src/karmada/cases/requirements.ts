import { readDocuments } from '../../kube/documents.ts'
import { getIn } from '../../kube/json.ts'
import { applyEdits } from '../../text/edits.ts'
import { NO_REQUIREMENTS } from '../model.ts'

function withRequires(expected: string, value: string | undefined): string {
  const [document] = readDocuments(expected).documents
  if (!document) return `requires: ${value}\n`
  return applyEdits(expected, document.editsFor([{ path: ['requires'], value }]))
}

/** An expected result, as the `output` and the `withoutRequirements` of a file. */
export function asFiled(expected: string): { output: string; withoutRequirements?: true } {
  const isNone = getIn(readDocuments(expected).documents[0]?.value, ['requires']) === NO_REQUIREMENTS
  return isNone
    ? { output: withRequires(expected, undefined), withoutRequirements: true }
    : { output: expected }
}

/** The `output` of a case that is `withoutRequirements`, as an expected result. */
export const expectingNone = (output: string): string => withRequires(output, NO_REQUIREMENTS)
