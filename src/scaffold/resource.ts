import { isCrd, type ScalePaths } from '../crd/definition.ts'
import { type CrdSource, readCrds } from '../crd/read-crds.ts'
import { servedTypes, versionServing } from '../crd/target-schema.ts'
import { without } from '../fleet/manifest.ts'
import { isCustomization } from '../karmada/customization/read.ts'
import { readObject } from '../karmada/inputs/object.ts'
import type { Target } from '../karmada/model.ts'
import { targetOf } from '../karmada/target.ts'
import { readDocuments } from '../kube/documents.ts'
import { getIn, isObject, type Json, type JsonObject } from '../kube/json.ts'
import type { SourceDocument } from '../kube/source-document.ts'
import { describeDiagnostic, isError } from '../text/diagnostic.ts'
import { child, descendants, type Field, typeOf } from './fields.ts'

/** Either text may hold an object, a CRD or both. */
export interface ScaffoldRequest {
  object?: string
  crd?: string
}

/** All that is known about the kind. */
export interface Resource {
  target: Target
  object?: JsonObject
  /** The text of the target's CRD. */
  crd?: string
  root: Field
  spec: Field
  status: Field
  scale?: ScalePaths
  namespaced: boolean
  /** The condition types that `kubectl get` shows as columns. */
  printedConditions: string[]
  /** How many documents of the input were not used. */
  passedOver: number
}

type Failure = { error: string }

interface Pasted {
  crds: CrdSource[]
  others: SourceDocument[]
}

function readPasted(request: ScaffoldRequest): Pasted | Failure {
  const pasted: Pasted = { crds: [], others: [] }
  for (const input of ['object', 'crd'] as const) {
    const text = request[input] ?? ''
    if (typeof text !== 'string') return { error: `\`${input}\` must be the text of a YAML or JSON file.` }
    const { documents, diagnostics } = readDocuments(text, { unwrapLists: true, exactIntegers: true })
    const hasCrd = input === 'crd' || documents.some(({ value }) => isCrd(value))
    const file = hasCrd ? readCrds(text) : { crds: [], diagnostics }
    const problem = file.diagnostics.find(isError)
    if (problem) {
      return {
        error: `The ${input === 'crd' ? 'CRD' : 'text'} cannot be read: ${describeDiagnostic(problem)}`,
      }
    }
    pasted.crds = pasted.crds.concat(file.crds)
    pasted.others = pasted.others.concat(documents.filter(({ value }) => !isCrd(value)))
  }
  return pasted
}

const printedCondition = /^\.status\.conditions\[\?\(@\.type ?== ?['"](.+?)['"]\)\]/

function describe(target: Target, { crds, others }: Pasted, object?: JsonObject): Resource {
  const crd = crds.find((source) => versionServing(source, target))
  const version = crd && versionServing(crd, target)
  const root: Field = {
    path: [],
    name: '',
    values: object ? [object] : [],
    schema: version?.schema?.openAPIV3Schema,
  }
  const part = (key: string, isUsable: boolean): Field =>
    isUsable && typeOf(child(root, key)) === 'object'
      ? child(root, key)
      : { path: [key], name: key, values: [] }
  // The scripts take `obj.spec` for granted, as Karmada's own do.
  const hasSpec = !object || isObject(object.spec)
  const columns = version?.additionalPrinterColumns ?? []
  return {
    target,
    object,
    crd: crd?.document.text,
    root,
    spec: part('spec', hasSpec),
    status: part('status', true),
    scale: hasSpec ? version?.subresources?.scale : undefined,
    namespaced: crd
      ? crd.definition.spec?.scope === 'Namespaced'
      : Boolean(getIn(object, ['metadata', 'namespace'])),
    printedConditions: columns.flatMap(({ jsonPath = '' }) => printedCondition.exec(jsonPath)?.[1] ?? []),
    passedOver: crds.length + others.length - (crd ? 1 : 0) - (object ? 1 : 0),
  }
}

function fromCrdAlone(pasted: Pasted): Resource | Failure {
  const [target] = pasted.crds.flatMap(servedTypes)
  if (target?.kind) return describe(target, pasted)
  if (pasted.crds.length > 0) {
    return { error: 'The CRD defines no kind: it needs `spec.names.kind` and a served version.' }
  }
  if (pasted.others.length > 0) {
    return { error: 'This is a customization already. Import it, or paste the resource that it is for.' }
  }
  return { error: 'Paste an object, its CustomResourceDefinition or both.' }
}

/** Far above any real kind. The items of a list count once. */
const MAX_FIELDS = 5000

const countFields = (object: JsonObject): number =>
  descendants({ path: [], name: '', values: [without(object, ['metadata'])] }).length

const nameOf = ({ apiVersion, kind }: Target): string => `\`${apiVersion} ${kind}\``

export function readResource(request: ScaffoldRequest): Resource | Failure {
  const pasted = readPasted(request)
  if ('error' in pasted) return pasted
  const { crds, others } = pasted
  const isDefined = (value: Json): boolean =>
    isObject(value) && crds.some((crd) => versionServing(crd, targetOf(value)))
  const chosen =
    others.find(({ value }) => isDefined(value)) ?? others.find(({ value }) => !isCustomization(value))
  if (!chosen) return fromCrdAlone(pasted)

  const { object, diagnostics } = readObject(chosen.text)
  if (!object) return { error: diagnostics.find(isError)?.message ?? 'The list holds no object.' }
  if (countFields(object) > MAX_FIELDS) {
    return { error: `The object has more than ${MAX_FIELDS} different fields. Remove its bulky parts.` }
  }
  const target = targetOf(object)
  if (!target.apiVersion) return { error: 'The object has no `apiVersion`, which a target needs.' }
  if (crds.length > 0 && !isDefined(object)) {
    const defined = crds.flatMap(servedTypes).slice(0, 4).map(nameOf).join(', ') || 'no kind'
    return { error: `The object is a ${nameOf(target)}, but the CRD defines ${defined}.` }
  }
  return describe(target, pasted, object)
}
