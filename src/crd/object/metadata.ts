import { goQuote } from '../../kube/go-text.ts'
import { isObject } from '../../kube/json.ts'
import {
  dns1035LabelErrors,
  dns1123LabelErrors,
  dns1123SubdomainErrors,
  labelValueErrors,
  qualifiedNameErrors,
} from '../../kube/names.ts'
import { type FieldError, fieldError, forbidden, invalid, Place, required, tooLong } from '../field-error.ts'
import { goStruct } from '../go-json.ts'
import { metadataOf, type ObjectMeta, type OwnerReference } from '../object-meta.ts'
import { isEmbedded } from '../prune.ts'
import { causedBy } from './scalar-keywords.ts'
import type { Node } from './walk.ts'

/** `isPrefix`: the text is a `generateName`, to which the server will add characters. */
type NameCheck = (name: string, isPrefix: boolean) => string[]

const WORDING = 'before-1.35'
const MAX_ANNOTATION_BYTES = 256 * 1024

export const subdomainName: NameCheck = (name, isPrefix) =>
  dns1123SubdomainErrors(isPrefix ? name.replace(/.-$/s, 'a') : name)

/** All that is asked of the name of an embedded resource, or of an object that is already stored. */
export const pathSegmentName: NameCheck = (name, isPrefix) => {
  if (!isPrefix && (name === '.' || name === '..')) return [`may not be '${name}'`]
  return ['/', '%'].filter((sign) => name.includes(sign)).map((sign) => `may not contain '${sign}'`)
}

export const kindErrors = (place: Place, kind: string): FieldError[] => {
  const faults = dns1035LabelErrors(kind.toLowerCase())
  const detail = `may have mixed case, but should otherwise match: ${faults.join(',')}`
  return faults.length > 0 ? [invalid(place, kind, detail)] : []
}

const each = (place: Place, value: string, faults: string[]): FieldError[] =>
  faults.map((fault) => invalid(place, value, fault))

/** The server names only the list or map, but the mark belongs on the entry. */
const entryOf = (place: Place, step: string | number): Place => new Place(place.field, [...place.path, step])

export function metadataErrors(metadata: ObjectMeta, place: Place, checkName: NameCheck): FieldError[] {
  const { name, generateName, namespace, generation = 0, labels = {}, annotations = {} } = metadata
  const annotationBytes = new TextEncoder().encode(Object.entries(annotations).flat().join('')).length
  return [
    generateName ? each(place.child('generateName'), generateName, checkName(generateName, true)) : [],
    name
      ? each(place.child('name'), name, checkName(name, false))
      : required(place.child('name'), 'name or generateName is required'),
    namespace ? each(place.child('namespace'), namespace, dns1123LabelErrors(namespace)) : [],
    generation < 0
      ? invalid(place.child('generation'), generation, 'must be greater than or equal to 0')
      : [],
    Object.entries(labels).flatMap(([key, value]) => {
      const label = entryOf(place.child('labels'), key)
      return [
        ...each(label, key, qualifiedNameErrors(key, WORDING)),
        ...each(label, value, labelValueErrors(value, WORDING)),
      ]
    }),
    Object.keys(annotations).flatMap((key) =>
      each(entryOf(place.child('annotations'), key), key, qualifiedNameErrors(key.toLowerCase(), WORDING)),
    ),
    annotationBytes > MAX_ANNOTATION_BYTES ? tooLong(place.child('annotations'), MAX_ANNOTATION_BYTES) : [],
    ownerErrors(metadata.ownerReferences ?? [], place.child('ownerReferences')),
    finalizerErrors(metadata.finalizers ?? [], place.child('finalizers')),
  ].flat()
}

/** Go's OwnerReference always writes these four fields, and first. */
const ownerStruct = (owner: OwnerReference): object => ({
  apiVersion: '',
  kind: '',
  name: '',
  uid: '',
  ...owner,
})

function ownerErrors(owners: OwnerReference[], place: Place): FieldError[] {
  const errors: FieldError[] = []
  const controller = owners.find((owner) => owner.controller)
  for (const [index, owner] of owners.entries()) {
    const at = entryOf(place, index)
    const { apiVersion = '' } = owner
    if (!/^([^/]*\/)?[^/]+$/.test(apiVersion))
      errors.push(invalid(at.child('apiVersion'), apiVersion, 'version must not be empty'))
    for (const field of ['kind', 'name', 'uid'] as const)
      if (!owner[field]) errors.push(invalid(at.child(field), '', 'must not be empty'))
    if (apiVersion === 'v1' && owner.kind === 'Event') {
      const detail = '/v1, Kind=Event is disallowed from being an owner'
      errors.push(fieldError(at, 'Invalid', goStruct(ownerStruct(owner)), detail))
    }
    if (owner.controller && controller && owner !== controller) {
      const both = [controller, owner].map(({ kind = '', name = '' }) => `${kind}/${name}`).join(' and ')
      const detail = `Only one reference can have Controller set to true. Found "true" in references for ${both}`
      errors.push(fieldError(at, 'Invalid', goStruct(owners.map(ownerStruct)), detail))
    }
  }
  return errors
}

function finalizerErrors(finalizers: string[], place: Place): FieldError[] {
  const errors = finalizers.flatMap((name, index) =>
    each(entryOf(place, index), name, qualifiedNameErrors(name, WORDING)),
  )
  if (finalizers.includes('orphan') && finalizers.includes('foregroundDeletion'))
    errors.push(invalid(place, finalizers, 'finalizer orphan and foregroundDeletion cannot be both set'))
  return errors
}

const addedFinalizers = (metadata: ObjectMeta, old?: ObjectMeta): string[] =>
  [...new Set(metadata.finalizers)].filter((name) => !old?.finalizers?.includes(name)).sort()

export function metadataUpdateErrors(metadata: ObjectMeta, old: ObjectMeta, place: Place): FieldError[] {
  const errors = (['name', 'namespace'] as const)
    .filter((field) => metadata[field] !== old[field])
    .map((field) => invalid(place.child(field), metadata[field] ?? '', 'field is immutable'))
  const added = addedFinalizers(metadata, old).map(goQuote)
  if (old.deletionTimestamp && added.length > 0) {
    const detail = 'no new finalizers can be added if the object is being deleted, found new finalizers'
    errors.push(forbidden(place.child('finalizers'), `${detail} []string{${added.join(', ')}}`))
  }
  return errors
}

export const finalizerWarnings = (metadata: ObjectMeta, old?: ObjectMeta): string[] =>
  addedFinalizers(metadata, old)
    .filter((name) => !name.includes('/') && !['orphan', 'foregroundDeletion', 'kubernetes'].includes(name))
    .map((name) => {
      const form = `a domain-qualified finalizer name${name.includes('.') ? ' including a path (/)' : ''}`
      return `metadata.finalizers: ${goQuote(name)}: prefer ${form} to avoid accidental conflicts with other finalizer writers`
    })

/** What is wrong with the type and metadata of a resource that is part of another. */
export function resourceErrors({ value, place }: Pick<Node, 'value' | 'place'>): FieldError[] {
  if (!isObject(value)) return []
  const errors = (['apiVersion', 'kind'] as const).flatMap((field) => {
    const [text, at] = [value[field], place.child(field)]
    if (text === undefined) return required(at)
    if (typeof text !== 'string') return invalid(at, text, 'must be a string')
    if (text === '') return invalid(at, text, 'must not be empty')
    if (field === 'kind') return kindErrors(at, text)
    return text.split('/').length > 2 ? invalid(at, text, `unexpected GroupVersion string: ${text}`) : []
  })
  const metadata = { name: 'optional', ...metadataOf(value) }
  return [...errors, ...metadataErrors(metadata, place.child('metadata'), pathSegmentName)]
}

export const embeddedErrors = (node: Node): FieldError[] =>
  isEmbedded(node.schema)
    ? resourceErrors(node).map((error) => causedBy(node.schema, 'x-kubernetes-embedded-resource', error))
    : []
