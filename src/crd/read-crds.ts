import { LRUCache } from 'lru-cache'
import { readDocuments } from '../kube/documents.ts'
import type { SourceDocument } from '../kube/source-document.ts'
import type { Diagnostic } from '../text/diagnostic.ts'
import { decodeDefinition, isCrd } from './definition.ts'

/** `length` is that of the whole text that it is in. */
export type CrdSource = ReturnType<typeof decodeDefinition> & { document: SourceDocument; length: number }

interface CrdFile {
  crds: CrdSource[]
  diagnostics: Diagnostic[]
}

/** A CRD can be megabytes long and rarely changes while an object or a script is edited. */
const remembered = new LRUCache<string, CrdFile>({ max: 3, memoMethod: read })

/** The CRDs among the documents of a text. The same text gives the same objects, which other caches key on. */
export const readCrds = (text: string): CrdFile => remembered.memo(text)

function read(text: string): CrdFile {
  const { documents, diagnostics } = readDocuments(text, { unwrapLists: true, exactIntegers: true })
  const crds = documents
    .filter((source) => isCrd(source.value))
    .map((source) => ({ ...decodeDefinition(source.value), document: source, length: text.length }))
  if (crds.length > 0 || !documents[0]) return { crds, diagnostics }
  const message = 'There is no document of kind CustomResourceDefinition here.'
  const range = documents[0].rangeOf(['kind'])
  const fault: Diagnostic = { id: 'not-a-crd', severity: 'error', message, range }
  return { crds, diagnostics: [...diagnostics, fault] }
}
