import type { Input } from '../../kube/input.ts'
import { type Diagnostic, isError } from '../../text/diagnostic.ts'
import type { Draft } from '../model.ts'
import { readCustomizations } from './read.ts'
import { missingFields } from './required.ts'

export interface Installed {
  /** Absent if they are not known: part of a list would give a wrong answer. */
  drafts?: Draft[]
  /** In the text. */
  diagnostics: Diagnostic[]
  /** The documents that were passed over. */
  notChecked?: Input<string>['notChecked']
}

/** What the user gave as the control plane's customizations. An empty List says that there are none. */
export function readInstalled(text: string): Installed {
  const { customizations, webhooks, passedOver, isEmpty, ...read } = readCustomizations(text, { named: true })
  const [missing] = customizations.flatMap(({ document }) => missingFields(document))
  const [other] = customizations.length === 0 ? passedOver : []
  const doubt = missing
    ? {
        message: `${missing.message}. A control plane holds no such customization, so the text may be cut short.`,
        range: missing.range,
      }
    : other && { message: 'There is no ResourceInterpreterCustomization here.', range: other.range }
  const diagnostics: Diagnostic[] = doubt
    ? [...read.diagnostics, { id: 'installed-unreadable', severity: 'error', ...doubt }]
    : read.diagnostics
  if (diagnostics.some(isError)) return { diagnostics }
  const isKnown = customizations.length > 0 || !(isEmpty || webhooks.length > 0)
  return { drafts: isKnown ? customizations : undefined, diagnostics, notChecked: read.notChecked }
}
