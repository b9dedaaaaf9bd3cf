import { readCustomizations } from '../../karmada/customization/read.ts'
import type { Draft } from '../../karmada/model.ts'
import { type Diagnostic, isError } from '../../text/diagnostic.ts'

export interface Installed {
  /** Absent if they are not known: part of a list would give a wrong answer. */
  drafts?: Draft[]
  /** In the text. */
  diagnostics: Diagnostic[]
}

/** What the user pasted as the control plane's customizations. */
export function readInstalled(text: string): Installed {
  const { customizations, diagnostics } = readCustomizations(text)
  const isKnown = text.trim() !== '' && !diagnostics.some(isError)
  return { drafts: isKnown ? customizations : undefined, diagnostics }
}
