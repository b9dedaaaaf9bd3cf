import { isCrd, type ScalePaths } from '../crd/definition.ts'
import { type CrdSource, readCrds } from '../crd/read-crds.ts'
import { servedTypes, versionServing } from '../crd/target-schema.ts'
import { isCustomization } from '../karmada/customization/read.ts'
import { readObject } from '../karmada/inputs/object.ts'
import type { Target } from '../karmada/model.ts'
import { targetOf } from '../karmada/target.ts'
import { readDocuments } from '../kube/documents.ts'
import { getIn, isObject, type Json, type JsonObject } from '../kube/json.ts'
import { mapAt, nameOf as objectName, without } from '../kube/objects.ts'
import type { SourceDocument } from '../kube/source-document.ts'
import { describeDiagnostic, isError } from '../text/diagnostic.ts'
import { type Choices, type Decision, decide } from './decisions.ts'
import { child, descendants, type Field, texts, typeOf } from './fields.ts'
import { runsToCompletion } from './vocabulary.ts'

/** Either text may hold objects, a CRD or both. */
export interface ScaffoldRequest {
  object?: string
  crd?: string
  /** By the id of a decision: the option to take in place of the guess. */
  choices?: Choices
}

/** One of the objects that the user gave. */
interface Pasted {
  object: JsonObject
  label: string
  /** Whether the user says that it is healthy. */
  marked?: boolean
}

/** All that is known about the kind. */
export interface Resource {
  target: Target
  objects: Pasted[]
  /** The text of the target's CRD. */
  crd?: string
  root: Field
  spec: Field
  status: Field
  scale?: ScalePaths
  isClusterScoped: boolean
  /** True also where no CRD says otherwise. */
  hasStatusSubresource: boolean
  /** How `status.observedGeneration` is written, if there is one. */
  generation?: 'number' | 'digits'
  isJob: boolean
  /** The condition types that `kubectl get` shows as columns. */
  printedConditions: string[]
  /** How many documents of the input were not used. */
  passedOver: number
}

type Failure = { error: string }

interface Documents {
  crds: CrdSource[]
  others: SourceDocument[]
}

function readTexts(request: ScaffoldRequest): Documents | Failure {
  const documents: Documents = { crds: [], others: [] }
  for (const input of ['object', 'crd'] as const) {
    const text = request[input] ?? ''
    if (typeof text !== 'string') return { error: `\`${input}\` must be the text of a YAML or JSON file.` }
    const { documents: all, diagnostics } = readDocuments(text, { unwrapLists: true, exactIntegers: true })
    const hasCrd = input === 'crd' || all.some(({ value }) => isCrd(value))
    const file = hasCrd ? readCrds(text) : { crds: [], diagnostics }
    const problem = file.diagnostics.find(isError)
    if (problem) {
      return {
        error: `The ${input === 'crd' ? 'CRD' : 'text'} cannot be read: ${describeDiagnostic(problem)}`,
      }
    }
    documents.crds = documents.crds.concat(file.crds)
    documents.others = documents.others.concat(all.filter(({ value }) => !isCrd(value)))
  }
  return documents
}

const printedCondition = /^\.status\.conditions\[\?\(@\.type ?== ?['"](.+?)['"]\)\]/

function generationIn(status: Field): Resource['generation'] {
  const field = child(status, 'observedGeneration')
  // A CRD may declare the field although its controller never writes it.
  if (field.values.length === 0 && status.values.length > 0) return undefined
  if (typeOf(field) === 'integer') return 'number'
  return texts(field.values).some((value) => /^\d{1,6}$/.test(value)) ? 'digits' : undefined
}

export const markOf = (label: string, choices: Choices, guess: boolean): Decision =>
  decide(choices, 'Objects', label, ['is healthy', 'is not healthy'], guess ? 'is healthy' : 'is not healthy')

function mark(objects: JsonObject[], choices: Choices): Pasted[] {
  return objects.map((object, index) => {
    const label = `${objects.length > 1 ? `object ${index + 1}, ` : ''}\`${objectName(object) || 'unnamed'}\``
    // Either guess gives the same only if the user has chosen.
    const [well, ill] = [true, false].map((guess) => markOf(label, choices, guess).chosen)
    return { object, label, marked: well === ill ? well === 'is healthy' : undefined }
  })
}

function describe(target: Target, { crds, others }: Documents, objects: Pasted[] = []): Resource {
  const object = objects[0]?.object
  const crd = crds.find((source) => versionServing(source, target))
  const version = crd && versionServing(crd, target)
  const root: Field = {
    path: [],
    name: '',
    values: objects.map((each) => each.object),
    schema: version?.schema?.openAPIV3Schema,
  }
  const part = (key: string, isUsable: boolean): Field =>
    isUsable && typeOf(child(root, key)) === 'object'
      ? child(root, key)
      : { path: [key], name: key, values: [] }
  // The scripts take `obj.spec` for granted, as Karmada's own do.
  const hasSpec = objects.every((each) => isObject(each.object.spec))
  const columns = version?.additionalPrinterColumns ?? []
  const status = part('status', true)
  return {
    target,
    objects,
    crd: crd?.document.text,
    root,
    spec: part('spec', hasSpec),
    status,
    hasStatusSubresource: !version || version.subresources?.status !== undefined,
    generation: generationIn(status),
    isJob: runsToCompletion(target.kind, status),
    scale: hasSpec ? version?.subresources?.scale : undefined,
    // People leave the namespace out of a sketch, but a server does not.
    isClusterScoped: crd
      ? crd.definition.spec?.scope === 'Cluster'
      : (Boolean(getIn(object, ['metadata', 'uid'])) || /^Cluster[A-Z]/.test(target.kind)) &&
        !getIn(object, ['metadata', 'namespace']),
    printedConditions: columns.flatMap(({ jsonPath = '' }) => printedCondition.exec(jsonPath)?.[1] ?? []),
    passedOver: crds.length + others.length - (crd ? 1 : 0) - objects.length,
  }
}

function fromCrdAlone(documents: Documents): Resource | Failure {
  const [target] = documents.crds.flatMap(servedTypes)
  if (target?.kind) return describe(target, documents)
  if (documents.crds.length > 0) {
    return { error: 'The CRD defines no kind: it needs `spec.names.kind` and a served version.' }
  }
  if (documents.others.length > 0) {
    return { error: 'This is a customization already. Import it, or paste the resource that it is for.' }
  }
  return { error: 'Paste an object, its CustomResourceDefinition or both.' }
}

/** Far above any real kind. The items of a list count once. */
const MAX_FIELDS = 5000

/** More would add little to the guesses, and each becomes a test case. */
const MAX_OBJECTS = 20

const countFields = (objects: JsonObject[]): number =>
  descendants({ path: [], name: '', values: objects.map((object) => without(object, ['metadata'])) }).length

/** Without the bookkeeping that only makes it long. */
function trimmed(object: JsonObject): JsonObject {
  const metadata = without(mapAt(object, 'metadata'), ['managedFields', 'annotations'])
  const annotations = without(mapAt(object, 'metadata', 'annotations'), [
    'kubectl.kubernetes.io/last-applied-configuration',
  ])
  return {
    ...object,
    metadata: Object.keys(annotations).length > 0 ? { ...metadata, annotations } : metadata,
  }
}

const nameOf = ({ apiVersion, kind }: Target): string => `\`${apiVersion} ${kind}\``

export function readResource(request: ScaffoldRequest, choices: Choices): Resource | Failure {
  const documents = readTexts(request)
  if ('error' in documents) return documents
  const { crds, others } = documents
  const isDefined = (value: Json): boolean =>
    isObject(value) && crds.some((crd) => versionServing(crd, targetOf(value)))
  const chosen =
    others.find(({ value }) => isDefined(value)) ?? others.find(({ value }) => !isCustomization(value))
  if (!chosen) return fromCrdAlone(documents)

  const typeIn = ({ value }: SourceDocument): string => (isObject(value) ? nameOf(targetOf(value)) : '')
  const objects: JsonObject[] = []
  for (const { text } of others.filter((other) => typeIn(other) === typeIn(chosen)).slice(0, MAX_OBJECTS)) {
    const { object, diagnostics } = readObject(text)
    if (!object) return { error: diagnostics.find(isError)?.message ?? 'The list holds no object.' }
    objects.push(trimmed(object))
  }
  if (countFields(objects) > MAX_FIELDS) {
    return { error: `The object has more than ${MAX_FIELDS} different fields. Remove its bulky parts.` }
  }
  const [object = {}] = objects
  const target = targetOf(object)
  if (!target.apiVersion) return { error: 'The object has no `apiVersion`, which a target needs.' }
  if (crds.length > 0 && !isDefined(object)) {
    const defined = crds.flatMap(servedTypes).slice(0, 4).map(nameOf).join(', ') || 'no kind'
    return { error: `The object is a ${nameOf(target)}, but the CRD defines ${defined}.` }
  }
  return describe(target, documents, mark(objects, choices))
}
