import { goQuote } from '../../kube/go-text.ts'
import { textAt } from '../../kube/json.ts'
import { dns1123SubdomainErrors } from '../../kube/names.ts'
import { parse } from '../../lua/syntax/parse.ts'
import { type Diagnostic, describeDiagnostic, isError, type Unchecked } from '../../text/diagnostic.ts'
import { accountOf } from '../../text/verdict.ts'
import { dialectOf } from '../dialect.ts'
import type { Draft, Target } from '../model.ts'
import { type Operation, operationNames } from '../operations.ts'
import { readRelease } from '../releases.ts'
import { applied, contestedOperations } from './conflicts.ts'
import { readInstalled } from './installed.ts'
import { readCustomizations } from './read.ts'
import { missingFields } from './required.ts'

export interface Admission {
  allowed: boolean
  /** Why not, in the webhook's words. */
  message?: string
  /** What in the texts the answer does not cover. `path` is `customization` or `existing`. */
  notChecked?: (Unchecked & { path: string })[]
}

/** With an `operation`, the range refers to that operation's script. */
export interface Refusal extends Diagnostic {
  by: 'API server' | 'webhook'
  operation?: Operation
  /** The name of the customization that it conflicts with. */
  rival?: string
}

const conflictMessage = (operation: Operation, other: Draft): string =>
  `conflicting with InterpreterOperation(${operation}) of existing ResourceInterpreterCustomization(${other.name})`

/** Everything that the webhook objects to, in the order it looks. It compiles scripts but never runs them. */
function webhookRefusals(draft: Draft, installed: readonly Draft[], release?: string): Refusal[] {
  const found: Refusal[] = []
  const refuse = (refusal: Omit<Refusal, 'by' | 'severity'>): number =>
    found.push({ by: 'webhook', severity: 'error', ...refusal })
  for (const other of applied(installed)) {
    for (const operation of contestedOperations(draft, other)) {
      if (found.some((earlier) => earlier.operation === operation)) continue
      refuse({ id: 'conflict', operation, rival: other.name, message: conflictMessage(operation, other) })
    }
  }
  for (const operation of operationNames) {
    const { error } = parse(draft.scripts[operation] ?? '', dialectOf(release))
    if (!error) continue
    const message = `InterpreterOperation(${operation}) Lua script error: ${error.raw ?? error.message}`
    refuse({ id: 'syntax', operation, message, range: error.range })
  }
  return found
}

/** The webhook reports only the first problem that it meets. */
export function webhookAnswer(draft: Draft, installed: readonly Draft[], release?: string): Admission {
  const [first] = webhookRefusals(draft, installed, release)
  return first ? { allowed: false, message: first.message } : { allowed: true }
}

export function nameProblems(name: string): Diagnostic[] {
  const reasons = name
    ? dns1123SubdomainErrors(name).map((reason) => `Invalid value: ${goQuote(name)}: ${reason}`)
    : ['Required value: name or generateName is required']
  return reasons.map((reason) => ({
    id: 'invalid-name',
    severity: 'error',
    message: `metadata.name: ${reason}`,
  }))
}

const targetForms = {
  apiVersion: { form: /^([a-z0-9.-]*\/)?[a-z0-9-]+$/, example: '`apps/v1` or `v1`' },
  kind: { form: /^[A-Za-z][A-Za-z0-9-]*$/, example: '`Deployment`' },
}

/** Karmada admits any text as a target, also one that no object can have. */
export function targetProblem(target: Target, field: keyof Target): Diagnostic | undefined {
  const { form, example } = targetForms[field]
  const value = target[field]
  if (form.test(value)) return undefined
  const fault = value ? `${goQuote(value)} is not of the form ${example}` : 'is empty'
  return {
    id: value ? 'invalid-target' : 'empty-target',
    severity: 'warning',
    message: `spec.target.${field} ${fault}. Karmada would store the customization, but no object would match it.`,
  }
}

/** What applying the draft would run into. Errors are refused; warnings are admitted and useless. */
export function refusals(draft: Draft, installed: readonly Draft[], release?: string): Refusal[] {
  const targetProblems = (['apiVersion', 'kind'] as const).flatMap(
    (field) => targetProblem(draft.target, field) ?? [],
  )
  return [
    ...[...nameProblems(draft.name), ...targetProblems].map(
      (problem): Refusal => ({ ...problem, by: 'API server' }),
    ),
    ...webhookRefusals(draft, installed, release),
  ]
}

export interface AdmitRequest {
  /** The customization to apply, as YAML or JSON. */
  customization: string
  /** Those already installed: several documents, or the List from `kubectl get -o yaml`. */
  existing?: string
  /** Such as `1.12`. Absent: the newest. */
  release?: string
}

const refused = (name: string, problem: Diagnostic): Admission => ({
  allowed: false,
  message: `cannot read ${name}: ${describeDiagnostic(problem)}`,
})

/** What Karmada's validating webhook answers when the customization is created or updated. */
export async function admit(request: AdmitRequest): Promise<Admission> {
  const texts = { customization: request?.customization, existing: request?.existing ?? '' }
  const [notText] = Object.entries(texts).find(([, text]) => typeof text !== 'string') ?? []
  if (notText) return { allowed: false, message: `${notText} must be the text of a YAML or JSON file` }
  const chosen = readRelease(request.release ?? undefined)
  if ('error' in chosen) return { allowed: false, message: chosen.error }

  const customization = readCustomizations(texts.customization)
  const existing = { notChecked: [], ...readInstalled(texts.existing) }
  const { findings, notChecked } = accountOf({ customization, existing })
  const error = findings.find(isError)
  if (error) return refused(error.path, error)
  const [draft, ...others] = customization.customizations
  if (!draft || others.length > 0) {
    const message = `customization must hold one ResourceInterpreterCustomization, but holds ${customization.customizations.length}`
    return { allowed: false, message }
  }
  const { document, name } = draft
  const [badName] = textAt(document.value, 'metadata', 'generateName') ? [] : nameProblems(name)
  if (badName && !name) return refused('customization', { ...badName, range: document.rangeOf(['metadata']) })

  // The webhook sees none of these, so its answer does not cover them.
  const beforeWebhook = [badName ?? [], missingFields(document)]
    .flat()
    .map((each) => ({ ...each, path: 'customization' }))
  const doubts = [...findings, ...beforeWebhook].map((each) => ({
    id: each.id,
    path: each.path,
    message: describeDiagnostic(each),
  }))
  const gaps = [...doubts, ...notChecked]
  return {
    ...webhookAnswer(draft, existing.drafts ?? [], chosen.release),
    ...(gaps.length > 0 && { notChecked: gaps }),
  }
}
