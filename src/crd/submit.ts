import { readDocuments } from '../kube/documents.ts'
import { isObject, type JsonObject } from '../kube/json.ts'
import type { SourceDocument } from '../kube/source-document.ts'
import { type Diagnostic, isError } from '../text/diagnostic.ts'
import { type CheckedCrd, checkCrd } from './acceptance/check-crd.ts'
import type { CheckedSchema } from './acceptance/check-schema.ts'
import { invalid, notSupported, Place, required } from './field-error.ts'
import { type Admission, admit, type Endpoint, refusal } from './object/admit.ts'
import { type CrdSource, readCrds } from './read-crds.ts'
import { servedTypes, type TypeMeta, versionServing } from './target-schema.ts'

export interface CrdTexts {
  crd: string
  object: string
  /** The stored object. With it, the request is an update. */
  old: string
}

export type CrdInput = keyof CrdTexts

type ObjectSource = Pick<SourceDocument, 'rangeOf'> & { value: JsonObject }

/** Where objects of one type are sent. */
interface Route {
  crd: CheckedCrd
  schema: CheckedSchema
  endpoint: Endpoint
  /** Whether a conversion webhook stands between this version and the stored one. */
  isConverted: boolean
}

/** Everything that follows from the three texts, as far as each can be read. */
export interface Submission {
  diagnostics: Record<CrdInput, Diagnostic[]>
  /** The CRD that defines the object's kind, or else all that the text holds. */
  crds: CheckedCrd[]
  object?: ObjectSource
  old?: ObjectSource
  route?: Route
  /** Absent without an object, or when a text cannot be read or the CRD is refused. */
  admission?: Admission
}

const typeOfObject = ({ apiVersion, kind }: JsonObject): TypeMeta => ({
  apiVersion: typeof apiVersion === 'string' ? apiVersion : '',
  kind: typeof kind === 'string' ? kind : '',
})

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

/** The first document that one of the CRDs serves, or else the first of all. */
function readObject(text: string, crds: CrdSource[]): { source?: ObjectSource; diagnostics: Diagnostic[] } {
  const { documents, diagnostics } = readDocuments(text, { unwrapLists: true, exactIntegers: true })
  const isServed = ({ value }: SourceDocument): boolean =>
    isObject(value) && crds.some((crd) => versionServing(crd, typeOfObject(value)))
  const source = documents.find(isServed) ?? documents[0]
  if (!source) return { diagnostics }
  if (!isObject(source.value)) {
    const message = 'This is not an object. Paste a resource with apiVersion, kind and metadata.'
    return {
      diagnostics: [...diagnostics, { id: 'not-an-object', severity: 'error', message, range: source.range }],
    }
  }
  const message = `Only this one of the ${documents.length} documents is checked.`
  const notes: Diagnostic[] =
    documents.length > 1
      ? [{ id: 'several-documents', severity: 'info', message, range: source.rangeOf(['kind']) }]
      : []
  return { source: source as ObjectSource, diagnostics: [...diagnostics, ...notes] }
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

function otherKind(old: ObjectSource | undefined, object: ObjectSource | undefined): Diagnostic[] {
  if (!old || !object || old.value.kind === object.value.kind) return []
  const message = `An update cannot change the kind: the old object must be a ${typeOfObject(object.value).kind} too.`
  return [{ id: 'other-kind', severity: 'error', message, range: old.rangeOf(['kind']) }]
}

export function submit(texts: CrdTexts): Submission {
  const { crds: sources, diagnostics: crdDiagnostics } = readCrds(texts.crd)
  const { source: object, diagnostics: objectDiagnostics } = readObject(texts.object, sources)
  const { source: old, diagnostics: oldDiagnostics } = readObject(texts.old, sources)
  const route = object && routeOf(sources, object.value)
  const crds = route ? [route.crd] : sources.map(checkCrd)
  const diagnostics = {
    crd: crdDiagnostics,
    object: objectDiagnostics,
    old: [...oldDiagnostics, ...(route ? otherKind(old, object) : [])],
  }
  const submission = { diagnostics, crds, object, old, route }

  const isAccepted = crds.length > 0 && crds.every(({ errors }) => errors.length === 0)
  if (!object || !isAccepted || diagnostics.old.some(isError)) return submission
  if (!route) return { ...submission, admission: unserved(sources, object.value) }
  // The server hands out the stored object in the version that is asked for.
  const stored = old && { ...old.value, apiVersion: typeOfObject(object.value).apiVersion }
  return { ...submission, admission: admit(route.endpoint, { object: object.value, old: stored }) }
}
