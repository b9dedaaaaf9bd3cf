import { isCustomization, readCustomizations } from '../../karmada/customization/read.ts'
import type { Draft } from '../../karmada/model.ts'
import { readDocuments } from '../../kube/documents.ts'
import { isObject, textAt } from '../../kube/json.ts'
import type { SourceDocument } from '../../kube/source-document.ts'
import { type Diagnostic, isError } from '../../text/diagnostic.ts'

export interface Installed {
  /** Absent if they are not known: part of a list would give a wrong answer. */
  drafts?: Draft[]
  /** In the text. */
  diagnostics: Diagnostic[]
}

/** Why a document shows that the text is not the whole of what kubectl was asked for. */
function doubtAbout({ value }: SourceDocument): string | undefined {
  if (!isObject(value)) return undefined
  // kubectl prints a List's kind after its items.
  if (!value.kind && 'items' in value) return 'This List has no `kind`, so its end is missing. Copy it whole.'
  if (!value.kind) return 'This is not a Kubernetes object. If kubectl printed an error, run it again.'
  if (textAt(value, 'metadata', 'continue')) return 'This is one page of a longer List. Copy it whole.'
  const isWhole =
    !isCustomization(value) || (textAt(value, 'metadata', 'name') && textAt(value, 'spec', 'target', 'kind'))
  return isWhole
    ? undefined
    : 'This customization lacks its name or its target, so the text may be cut short.'
}

/** What the user pasted as the control plane's customizations. An empty List says that there are none. */
export function readInstalled(text: string): Installed {
  const { customizations, diagnostics } = readCustomizations(text)
  if (diagnostics.some(isError)) return { diagnostics }
  const { documents } = readDocuments(text)
  const objects = readDocuments(text, { unwrapLists: true }).documents
  const refusal = (message: string, { range }: SourceDocument): Installed => ({
    diagnostics: [{ id: 'installed-unreadable', severity: 'error', message, range }, ...diagnostics],
  })
  for (const document of [...documents, ...objects]) {
    const doubt = doubtAbout(document)
    if (doubt) return refusal(doubt, document)
  }
  const other = objects.find(
    ({ value }) => textAt(value, 'kind') !== 'ResourceInterpreterWebhookConfiguration',
  )
  if (customizations.length === 0 && other)
    return refusal('There is no ResourceInterpreterCustomization here.', other)
  const isKnown = customizations.length > 0 || (documents.length > 0 && objects.length === 0)
  return { drafts: isKnown ? customizations : undefined, diagnostics }
}
