import { LRUCache } from 'lru-cache'
import { type Role, readInput, repeatedName } from '../kube/input.ts'
import { textAt } from '../kube/json.ts'
import type { SourceDocument } from '../kube/source-document.ts'
import { groupBy } from '../text/collections.ts'
import { type Diagnostic, isError, type Unchecked } from '../text/diagnostic.ts'
import { decodeDefinition, isCrd } from './definition.ts'

/** `length` is that of the whole text that it is in. */
export type CrdSource = ReturnType<typeof decodeDefinition> & { document: SourceDocument; length: number }

interface CrdFile {
  crds: CrdSource[]
  diagnostics: Diagnostic[]
  notChecked: Unchecked[]
}

/** A CRD can be megabytes long and rarely changes while an object or a script is edited. */
const remembered = new LRUCache<string, CrdFile>({ max: 3, memoMethod: read })

/** The CRDs among the documents of a text. The same text gives the same objects, which other caches key on. */
export const readCrds = (text: string): CrdFile => remembered.memo(text)

const role: Role = { kinds: ['CustomResourceDefinition'], group: 'apiextensions.k8s.io', is: isCrd }

function read(text: string): CrdFile {
  const { used, passedOver, diagnostics, notChecked } = readInput(
    text,
    { crds: role },
    { exactIntegers: true },
  )
  if (used.crds.length === 0 && passedOver[0] && !diagnostics.some(isError)) {
    const message = 'There is no document of kind CustomResourceDefinition here.'
    const fault: Diagnostic = {
      id: 'not-a-crd',
      severity: 'error',
      message,
      range: passedOver[0].rangeOf(['kind']),
    }
    return { crds: [], diagnostics: [...diagnostics, fault], notChecked: [] }
  }
  // The reader's `named` is no use here: a CRD without a name must get the server's own answer.
  const byName = groupBy(used.crds, (document) => textAt(document.value, 'metadata', 'name') || document)
  const crds = byName.map(([first, ...later]) => {
    const document = later.at(-1) ?? first
    return { ...decodeDefinition(document.value), document, length: text.length }
  })
  const repeats = byName.flatMap(([first, second, ...later]) =>
    second ? repeatedName(first, later.at(-1) ?? second) : [],
  )
  return { crds, diagnostics: [...diagnostics, ...repeats], notChecked }
}
