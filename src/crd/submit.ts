import { type Effort, isSpent } from '../cel/runtime/meter.ts'
import type { JsonObject } from '../kube/json.ts'
import type { SourceDocument } from '../kube/source-document.ts'
import { type Diagnostic, isError } from '../text/diagnostic.ts'
import { type CheckedCrd, checkCrd } from './acceptance/check-crd.ts'
import type { CheckedSchema } from './acceptance/check-schema.ts'
import { invalid, notSupported, Place, required } from './field-error.ts'
import { type Admission, admit, type Endpoint, refusal } from './object/admit.ts'
import { type CrdSource, readCrds } from './read-crds.ts'
import { nameOf, type ObjectSource, readObjects, typeOfObject } from './read-objects.ts'
import { servedTypes, versionServing } from './target-schema.ts'

export interface CrdTexts {
  crd: string
  object: string
  /** The stored object. With it, the request is an update. */
  old: string
}

export type CrdInput = keyof CrdTexts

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

function otherKind({ old, object, route }: Sent): Diagnostic[] {
  if (!old || !route || old.value.kind === object.value.kind) return []
  const message = `An update cannot change the kind: the old object must be a ${typeOfObject(object.value).kind} too.`
  return [{ id: 'other-kind', severity: 'error', message, range: old.rangeOf(['kind']) }]
}

/** One object and one old object belong together. Several pair up by kind and name. */
function pairUp(objects: ObjectSource[], olds: ObjectSource[]): Pick<Sent, 'object' | 'old'>[] {
  const keyOf = ({ value }: ObjectSource): string =>
    `${typeOfObject(value).kind} ${nameOf(value).replace(/^default\//, '')}`
  const byKey = new Map(olds.map((old) => [keyOf(old), old]))
  return objects.map((object) => ({
    object,
    old: byKey.get(keyOf(object)) ?? (objects.length === 1 ? olds[0] : undefined),
  }))
}

export function admissionOf(
  crds: CrdSource[],
  { object, old, route }: Sent,
  effort?: Effort,
): Admission | undefined {
  if (!route)
    return crds.every((crd) => checkCrd(crd).errors.length === 0) ? unserved(crds, object.value) : undefined
  if (route.crd.errors.length > 0) return undefined
  // The server hands out the stored object in the version that is asked for.
  const stored = old && { ...old.value, apiVersion: typeOfObject(object.value).apiVersion }
  return admit(route.endpoint, { object: object.value, old: stored }, effort)
}

export function submit(texts: CrdTexts): Submission {
  const { crds, diagnostics: crdDiagnostics } = readCrds(texts.crd)
  const { objects, others, diagnostics: objectDiagnostics } = readObjects(texts.object, crds)
  const olds = readObjects(texts.old, crds)
  const paired = pairUp(objects, olds.objects).map(
    (pair): Sent => ({ ...pair, route: routeOf(crds, pair.object.value) }),
  )
  const diagnostics = {
    crd: crdDiagnostics,
    object: objectDiagnostics,
    old: [...olds.diagnostics, ...paired.flatMap(otherKind)],
  }
  if (crds.length === 0 || diagnostics.old.some(isError))
    return { diagnostics, crds, sent: paired, others, unsent: [] }

  const effort = { steps: 0 }
  const sent = paired.flatMap((each) =>
    isSpent(effort) ? [] : { ...each, admission: admissionOf(crds, each, effort) },
  )
  return { diagnostics, crds, sent, others, unsent: objects.slice(sent.length) }
}
