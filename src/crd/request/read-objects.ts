import { readDocuments } from '../../kube/documents.ts'
import { isObject, type Json, type JsonObject, textAt } from '../../kube/json.ts'
import type { SourceDocument } from '../../kube/source-document.ts'
import type { Diagnostic } from '../../text/diagnostic.ts'

import type { CrdSource } from '../read-crds.ts'
import type { TypeMeta } from '../target-schema.ts'

export interface ObjectSource extends SourceDocument {
  readonly value: JsonObject
}

export interface ObjectFile {
  objects: ObjectSource[]
  /** The documents that have nothing to do with the CRDs, such as a Namespace. */
  others: SourceDocument[]
  diagnostics: Diagnostic[]
}

export const typeOfObject = (value: Json): TypeMeta => ({
  apiVersion: textAt(value, 'apiVersion'),
  kind: textAt(value, 'kind'),
})

/** `namespace/name`, or the name alone. */
export const nameOf = (value: Json): string =>
  [textAt(value, 'metadata', 'namespace'), textAt(value, 'metadata', 'name')].filter(Boolean).join('/')

export const titleOf = (value: Json): string =>
  `${textAt(value, 'kind')} ${nameOf(value)}`.trim() || 'A document without a kind'

const groupOf = (value: Json): string => textAt(value, 'apiVersion').replace(/\/?[^/]*$/, '')

/** The objects that have the kind or the group of a CRD. If none has, all are meant for it and will be refused. */
export function readObjects(text: string, crds: CrdSource[]): ObjectFile {
  const { documents, diagnostics } = readDocuments(text, { unwrapLists: true, exactIntegers: true })
  const kinds = new Set(crds.map(({ definition }) => definition.spec?.names?.kind))
  const groups = new Set(crds.map(({ definition }) => definition.spec?.group))
  const isMeant = ({ value }: SourceDocument): boolean =>
    kinds.has(typeOfObject(value).kind) || groups.has(groupOf(value))
  const isAnyMeant = documents.some(isMeant)
  const isSent = (document: SourceDocument): document is ObjectSource =>
    isObject(document.value) && (!isAnyMeant || isMeant(document))
  const [objects, others] = [documents.filter(isSent), documents.filter((document) => !isSent(document))]
  if (objects.length > 0 || !others[0]) return { objects, others, diagnostics }
  const message = 'This is not an object. Paste a resource with apiVersion, kind and metadata.'
  const fault: Diagnostic = { id: 'not-an-object', severity: 'error', message, range: others[0].range }
  return { objects, others: [], diagnostics: [...diagnostics, fault] }
}
