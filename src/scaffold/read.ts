import { isCrd } from '../crd/definition.ts'
import { type CrdSource, readCrds } from '../crd/read-crds.ts'
import { servedTypes, versionServing } from '../crd/target-schema.ts'
import { customizationRole } from '../karmada/customization/read.ts'
import { readObject } from '../karmada/inputs/object.ts'
import type { Target } from '../karmada/model.ts'
import { targetOf } from '../karmada/target.ts'
import { readInput } from '../kube/input.ts'
import { isObject, type JsonObject } from '../kube/json.ts'
import { titleOf, withoutAt } from '../kube/objects.ts'
import type { SourceDocument } from '../kube/source-document.ts'
import { Field } from '../resource/field.ts'
import { describeDiagnostic, isError } from '../text/diagnostic.ts'
import type { Choices } from './decisions.ts'

/** Either text may hold objects, a CRD or both. */
export interface ScaffoldRequest {
  object?: string
  crd?: string
  choices?: Choices
}

/** What the texts say about one kind. */
export interface Pasted {
  target: Target
  objects: JsonObject[]
  crd?: CrdSource
  /** The documents that were not used, each as its kind and name. */
  passedOver: string[]
}

export type Failure = { error: string }

/** More would add little to the guesses. */
const MAX_OBJECTS = 20
/** Far above any real kind. The items of a list count once. */
const MAX_FIELDS = 5000

const roles = { crds: { is: isCrd }, customizations: customizationRole, objects: { rest: true } } as const

const nameOf = ({ apiVersion, kind }: Target): string => `\`${apiVersion} ${kind}\``
const typeOf = ({ value }: SourceDocument): Target => targetOf(isObject(value) ? value : {})

/** Without the bookkeeping that only makes it long. */
const trimmed = (object: JsonObject): JsonObject =>
  withoutAt(
    withoutAt(object, ['metadata'], ['managedFields']),
    ['metadata', 'annotations'],
    ['kubectl.kubernetes.io/last-applied-configuration'],
  )

function readObjects(documents: SourceDocument[]): JsonObject[] | Failure {
  const objects: JsonObject[] = []
  for (const { text } of documents.slice(0, MAX_OBJECTS)) {
    const { object, diagnostics } = readObject(text)
    if (!object) return { error: diagnostics.find(isError)?.message ?? 'The list holds no object.' }
    objects.push(trimmed(object))
  }
  const fields = new Field({ seen: objects }).descendants(
    ({ key, steps }) => key !== 'metadata' || steps.length > 1,
  )
  return fields.length > MAX_FIELDS
    ? { error: `The object has more than ${MAX_FIELDS} different fields. Remove its bulky parts.` }
    : objects
}

export function readPasted(request: ScaffoldRequest): Pasted | Failure {
  const [crds, documents, customizations]: [CrdSource[], SourceDocument[], SourceDocument[]] = [[], [], []]
  for (const input of ['object', 'crd'] as const) {
    const text = request[input] ?? ''
    if (typeof text !== 'string') return { error: `\`${input}\` must be the text of a YAML or JSON file.` }
    const { used, diagnostics } = readInput(text, roles, { exactIntegers: true })
    const file = input === 'crd' || used.crds.length > 0 ? readCrds(text) : undefined
    const problem = [...diagnostics, ...(file?.diagnostics ?? [])].find(isError)
    if (problem)
      return {
        error: `The ${input === 'crd' ? 'CRD' : 'text'} cannot be read: ${describeDiagnostic(problem)}`,
      }
    for (const crd of file?.crds ?? []) crds.push(crd)
    for (const document of used.objects) documents.push(document)
    for (const document of used.customizations) customizations.push(document)
  }

  const crdFor = (target: Target): CrdSource | undefined => crds.find((crd) => versionServing(crd, target))
  const [types, served] = [documents.map(typeOf), crds.flatMap(servedTypes)]
  const target = types.find(crdFor) ?? types[0] ?? served.find(({ kind }) => kind)
  if (!target) {
    if (crds.length > 0)
      return { error: 'The CRD defines no kind: it needs `spec.names.kind` and a served version.' }
    return customizations.length > 0
      ? { error: 'This is a customization already. Import it, or paste the resource that it is for.' }
      : { error: 'Paste an object, its CustomResourceDefinition or both.' }
  }
  const crd = crdFor(target)
  if (crds.length > 0 && !crd) {
    const defined = served.slice(0, 4).map(nameOf).join(', ') || 'no kind'
    return { error: `The object is a ${nameOf(target)}, but the CRD defines ${defined}.` }
  }
  const own = documents.filter((document) => nameOf(typeOf(document)) === nameOf(target))
  const objects = readObjects(own)
  if ('error' in objects) return objects
  const used = new Set([crd?.document, ...own.slice(0, MAX_OBJECTS)])
  const all = [...crds.map(({ document }) => document), ...documents, ...customizations]
  return {
    target,
    objects,
    crd,
    passedOver: all.filter((each) => !used.has(each)).map(({ value }) => titleOf(value)),
  }
}
