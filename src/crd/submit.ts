import { type Effort, isSpent } from '../cel/runtime/meter.ts'
import type { JsonObject } from '../kube/json.ts'
import type { SourceDocument } from '../kube/source-document.ts'
import { type Diagnostic, isError } from '../text/diagnostic.ts'
import { type CheckedCrd, checkCrd } from './acceptance/check-crd.ts'
import type { CheckedSchema } from './acceptance/check-schema.ts'
import { forbidden, invalid, notSupported, Place, required } from './field-error.ts'
import { type Admission, admit, type Endpoint, refusal } from './object/admit.ts'
import { oldObjectFault, oldObjectsOf, unpairedOldObject } from './old-objects.ts'
import { type CrdSource, readCrds } from './read-crds.ts'
import { type ObjectFile, type ObjectSource, readObjects, typeOfObject } from './read-objects.ts'
import { bytesOf, requestSizeErrors, STEPS_PER_BYTE } from './request-size.ts'
import { servedTypes, versionServing } from './target-schema.ts'

/** `status` is an update through the status subresource. */
export const requestKinds = ['create', 'update', 'status'] as const
export type RequestKind = (typeof requestKinds)[number]

export type CrdInput = 'crd' | 'object' | 'old'

export interface CrdTexts extends Record<CrdInput, string> {
  /** Absent: an update for each object that has an old one, and otherwise a create. */
  request?: RequestKind
}

/** Where objects of one type are sent. */
interface Route {
  crd: CheckedCrd
  schema: CheckedSchema
  endpoint: Endpoint
  /** Whether a conversion webhook stands between this version and the stored one. */
  isConverted: boolean
}

/** One object on its way to the server. */
export interface Sent {
  object: ObjectSource
  old?: ObjectSource
  request: RequestKind
  route?: Route
  /** Absent when the old object cannot be used or the CRD is refused. */
  admission?: Admission
}

/** Everything that follows from the three texts, as far as each can be read. */
export interface Submission {
  diagnostics: Record<CrdInput, Diagnostic[]>
  crds: CrdSource[]
  sent: Sent[]
  /** The documents among the objects that none of the CRDs is about. */
  others: SourceDocument[]
  /** The objects that came after the limit on work was reached. */
  unsent: ObjectSource[]
}

export function routeOf(sources: CrdSource[], object: JsonObject): Route | undefined {
  for (const source of sources) {
    const version = versionServing(source, typeOfObject(object))
    if (!version) continue
    const crd = checkCrd(source)
    const schema = crd.schemas.get(version)
    if (!schema) continue
    const { scope, conversion, versions = [] } = source.definition.spec ?? {}
    const isConverted = !version.storage && conversion?.strategy === 'Webhook'
    const storage = version.storage || isConverted ? undefined : versions.find((other) => other.storage)
    const endpoint: Endpoint = {
      schema: schema.schema,
      storageSchema: storage?.schema?.openAPIV3Schema,
      hasStatus: version.subresources?.status !== undefined,
      scale: version.subresources?.scale,
      namespaced: scope === 'Namespaced',
    }
    return { crd, schema, endpoint, isConverted }
  }
  return undefined
}

function unserved(crds: CrdSource[], object: JsonObject): Admission {
  const types = crds.flatMap(servedTypes)
  const sent = typeOfObject(object)
  const ofKind = types.filter(({ kind }) => kind === sent.kind)
  const errors = (['apiVersion', 'kind'] as const).flatMap((field) => {
    const choices = [...new Set((ofKind.length > 0 ? ofKind : types).map((type) => type[field]))]
    const [place, value] = [Place.root.child(field), object[field]]
    if (choices.includes(sent[field]) && (field === 'kind' || ofKind.length === 0)) return []
    if (choices.length === 0) return invalid(place, value, 'no version of the CRD is served')
    if (value === undefined) return required(place)
    return choices.length === 1
      ? invalid(place, value, `must be ${choices[0]}`)
      : notSupported(place, value, choices)
  })
  return refusal(errors)
}

export function admissionOf(
  crds: CrdSource[],
  { object, old, request, route }: Sent,
  effort?: Effort,
): Admission | undefined {
  if (!route)
    return crds.every((crd) => checkCrd(crd).errors.length === 0) ? unserved(crds, object.value) : undefined
  if (route.crd.errors.length > 0) return undefined
  const tooLarge = requestSizeErrors(Math.max(bytesOf(object.value), bytesOf(old?.value ?? null)))
  if (tooLarge.length > 0) return refusal(tooLarge)
  const toStatus = request === 'status'
  if (toStatus && !route.endpoint.hasStatus) {
    const detail = 'this version has no status subresource, so its status is written by an ordinary update'
    return refusal([forbidden(Place.root.child('status'), detail)])
  }
  // The server hands out the stored object in the version that is asked for.
  const stored = old && { ...old.value, apiVersion: typeOfObject(object.value).apiVersion }
  return admit(route.endpoint, { object: object.value, old: stored, toStatus }, effort)
}

function oldDiagnostics({ objects, diagnostics }: ObjectFile, sent: Sent[]): Diagnostic[] {
  if (diagnostics.some(isError) || sent.length === 0) return diagnostics
  const used = new Set(sent.map(({ old }) => old))
  const faults = sent.flatMap(({ object, old, request, route }) =>
    route && request !== 'create' ? (oldObjectFault(route.crd.source, object, old) ?? []) : [],
  )
  const unpaired = sent.length > 1 ? objects.filter((old) => !used.has(old)) : []
  return [...diagnostics, ...faults, ...unpaired.slice(0, 1).map(unpairedOldObject)]
}

export function submit(texts: CrdTexts): Submission {
  const { crds, diagnostics: crdDiagnostics } = readCrds(texts.crd)
  const { objects, others, diagnostics: objectDiagnostics } = readObjects(texts.object, crds)
  const olds = readObjects(texts.request === 'create' ? '' : texts.old, crds)
  const partners = oldObjectsOf(objects, olds.objects)
  const paired = objects.map((object, index): Sent => {
    const old = partners[index]
    return {
      object,
      old,
      request: texts.request ?? (old ? 'update' : 'create'),
      route: routeOf(crds, object.value),
    }
  })
  const diagnostics = { crd: crdDiagnostics, object: objectDiagnostics, old: oldDiagnostics(olds, paired) }
  if (crds.length === 0 || diagnostics.old.some(isError))
    return { diagnostics, crds, sent: paired, others, unsent: [] }

  const effort = { steps: 0 }
  const sent = paired.flatMap((each) => {
    if (isSpent(effort)) return []
    const admission = admissionOf(crds, each, effort)
    effort.steps += bytesOf(each.object.value) * STEPS_PER_BYTE
    return { ...each, admission }
  })
  return { diagnostics, crds, sent, others, unsent: objects.slice(sent.length) }
}
