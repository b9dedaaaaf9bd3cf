import type { Effort } from '../cel/runtime/meter.ts'
import type { JsonObject } from '../kube/json.ts'
import { type CheckedCrd, checkCrd } from './acceptance/check-crd.ts'
import type { CheckedSchema } from './acceptance/check-schema.ts'
import { forbidden, invalid, notSupported, Place, required } from './field-error.ts'
import { type Admission, admit, type Endpoint, refusal } from './object/admit.ts'
import type { CrdSource } from './read-crds.ts'
import { type ObjectSource, typeOfObject } from './request/read-objects.ts'
import { bytesOf, requestSizeErrors } from './request/request-size.ts'
import { servedTypes, versionServing } from './target-schema.ts'

/** `status` is an update through the status subresource. */
export const requestKinds = ['create', 'update', 'status'] as const
export type RequestKind = (typeof requestKinds)[number]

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
