import { readInput } from '../../kube/input.ts'
import { isObject, type JsonObject } from '../../kube/json.ts'
import type { SourceDocument } from '../../kube/source-document.ts'
import { type Diagnostic, isError } from '../../text/diagnostic.ts'
import type { Range } from '../../text/positions.ts'
import { decode } from '../go-types/decode.ts'
import { hasKind } from '../results/convert.ts'
import { sampleSizeRefusal } from './sample-size.ts'
import { wrongTypeDiagnostic } from './wrong-type.ts'

interface ReadObject {
  object?: JsonObject
  diagnostics: Diagnostic[]
}

export interface ObjectOptions {
  /** karmadactl and the API server refuse a number as a label, for example. Karmada's test files may have one. */
  checkMetadata?: boolean
}

const refusal = (id: Diagnostic['id'], message: string, range?: Range): ReadObject => ({
  diagnostics: [{ id, severity: 'error', message, range }],
})

/** Reads a file of one Kubernetes object, which may be the only entry of a list. A file with none is no error. */
export function readObject(text: string, { checkMetadata = true }: ObjectOptions = {}): ReadObject {
  const { used, diagnostics } = readInput(text, { objects: { is: () => true, single: true } })
  const [document] = used.objects
  if (!document || diagnostics.some(isError)) return { diagnostics }
  const tooLarge = sampleSizeRefusal(used.objects)
  if (tooLarge) return { diagnostics: [tooLarge] }
  const read = checkObject(document, checkMetadata)
  return { ...read, diagnostics: [...read.diagnostics, ...diagnostics] }
}

function checkObject(document: SourceDocument, checkMetadata: boolean): ReadObject {
  const { value } = document
  if (!isObject(value)) {
    const message = 'This is not a Kubernetes object, which is a map with `apiVersion` and `kind`.'
    return refusal('not-an-object', message, document.range)
  }
  const decoded = decode(value, 'PartialObjectMetadata', { exactCase: true })
  if (checkMetadata && 'error' in decoded)
    return { diagnostics: [wrongTypeDiagnostic(document, [], decoded)] }
  if (hasKind(value)) return { object: value, diagnostics: [] }
  if (!hasKind({ kind: value.kind ?? null })) {
    return refusal(
      'not-an-object',
      'The object has no `kind`. Give the whole object.',
      document.rangeOf(['kind']),
    )
  }
  const message = '`apiVersion` must be `group/version` or `version`.'
  return refusal('not-an-object', message, document.rangeOf(['apiVersion']))
}
