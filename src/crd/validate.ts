import type { JsonObject } from '../kube/json.ts'
import { titleOf } from '../kube/objects.ts'
import { type Diagnostic, describeDiagnostic, isError } from '../text/diagnostic.ts'
import { checkCrd } from './acceptance/check-crd.ts'
import { unknownFieldWarning } from './decode.ts'
import { isCrd } from './definition.ts'
import { type FieldError, fieldOf, Place } from './field-error.ts'
import { goStruct } from './go-json.ts'
import { crdGaps, describeGap, OUT_OF_STEPS, objectGaps } from './not-checked.ts'
import { type RequestKind, requestKinds } from './send.ts'
import type { CrdTexts, Submission } from './submit.ts'

/** Each is the text of a YAML or JSON file. */
export interface CrdRequest {
  crd: string
  object?: string
  /** The stored object. With it, `object` is an update. */
  old?: string
  /** `status` sends the update to the status subresource. The default follows from `old`. */
  request?: RequestKind
}

/** One of the causes in the API server's answer. Text that cannot be read has the reason `BadRequest`. */
export interface ServerError {
  field: string
  reason: string
  message: string
  /** Which object, such as `Widget shop/a`, when the text holds several. */
  object?: string
}

/** One of `crdErrors`, `errors` and `object` is there. Without an object to check, it is `crdErrors`, maybe empty. */
export interface Validation {
  crdErrors?: ServerError[]
  errors?: ServerError[]
  /** The first object as it would be read back, without the metadata that the server assigns. */
  object?: JsonObject
  /** One for each pruned field. */
  warnings?: string[]
  /** The server's remaining warnings: for false rules that an update is forgiven, and for finalizer names. */
  otherWarnings?: string[]
  /** What Rulepad could not evaluate. The server may still refuse it. */
  notChecked?: { field: string; message: string }[]
}

const serverError = (error: FieldError): ServerError => ({
  field: fieldOf(error),
  reason: error.type === 'Internal' ? 'InternalError' : `FieldValue${error.type}`,
  message: error.message,
})

const badRequest = (message: string): ServerError => ({ field: '', reason: 'BadRequest', message })

const unreadable = (input: string, diagnostics: Diagnostic[]): ServerError[] =>
  diagnostics.filter(isError).map((diagnostic) => badRequest(`${input}: ${describeDiagnostic(diagnostic)}`))

/** The three texts, or why the request is none. */
export function textsOf(request: CrdRequest): CrdTexts | Validation {
  const texts = { crd: request?.crd, object: request?.object ?? '', old: request?.old ?? '' }
  for (const [input, text] of Object.entries(texts)) {
    const refusal = [badRequest(`${input}: expected the text of a YAML or JSON file`)]
    if (typeof text !== 'string') return input === 'crd' ? { crdErrors: refusal } : { errors: refusal }
  }
  const kind = request.request ?? undefined
  if (kind !== undefined && !requestKinds.includes(kind))
    return { errors: [badRequest(`request: expected one of ${requestKinds.join(', ')}`)] }
  return { ...texts, request: kind }
}

export function answerTo({ diagnostics, crds: sources, sent, unreached }: Submission): Validation {
  const used = new Set(sent.flatMap(({ route }) => route?.crd ?? []))
  const crds = used.size > 0 ? [...used] : sources.map(checkCrd)
  const gaps = [...crds.flatMap(crdGaps), ...sent.flatMap(objectGaps)]
  // With an object, only the CRD that serves it matters.
  const missed = unreached.find(({ value }) => used.size === 0 || !isCrd(value))
  if (missed) gaps.push({ place: Place.root, reason: `${OUT_OF_STEPS} before ${titleOf(missed.value)}` })
  const notChecked = gaps.map((gap) => ({ field: fieldOf(gap), message: describeGap(gap) }))
  const caveats = gaps.length > 0 ? { notChecked } : {}

  const crdErrors = [
    ...unreadable('crd', diagnostics.crd),
    ...crds.flatMap((crd) => crd.errors.map(serverError)),
  ]
  if (crds.length === 0 && crdErrors.length === 0) crdErrors.push(badRequest('crd: the text is empty'))
  if (crdErrors.length > 0) return { crdErrors, ...caveats }

  const errors = [
    ...unreadable('object', diagnostics.object),
    ...unreadable('old', diagnostics.old),
    ...sent.flatMap(({ object, admission }) =>
      (admission?.errors ?? []).map((error) => ({
        ...serverError(error),
        ...(sent.length > 1 && { object: titleOf(object.value) }),
      })),
    ),
  ]
  if (errors.length > 0) return { errors, ...caveats }
  const admission = sent[0]?.admission
  if (!admission) return { crdErrors, ...caveats }
  return {
    // Through text, so that the result is plain JSON without bigints.
    object: JSON.parse(goStruct(admission.stored)),
    warnings: admission.pruned.map(unknownFieldWarning).sort(),
    ...(admission.warnings.length > 0 && { otherWarnings: admission.warnings.map(({ message }) => message) }),
    ...caveats,
  }
}
