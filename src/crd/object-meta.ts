import { isObject, type Json, type JsonObject, type Path } from '../kube/json.ts'
import { type Decoded, decode, fieldsOf, type Shape } from './decode.ts'

export interface OwnerReference {
  apiVersion?: string
  kind?: string
  name?: string
  uid?: string
  controller?: boolean
}

/** The parts of `metadata` that the API server checks. */
export interface ObjectMeta {
  name?: string
  generateName?: string
  namespace?: string
  generation?: number
  deletionTimestamp?: string
  labels?: Record<string, string>
  annotations?: Record<string, string>
  ownerReferences?: OwnerReference[]
  finalizers?: string[]
}

export const objectMetaShape = {
  fields: {
    ...fieldsOf('string', 'name', 'generateName', 'namespace', 'selfLink', 'uid', 'resourceVersion'),
    ...fieldsOf('string', 'creationTimestamp', 'deletionTimestamp'),
    ...fieldsOf('integer', 'generation', 'deletionGracePeriodSeconds'),
    ...fieldsOf({ map: 'string' }, 'labels', 'annotations'),
    ownerReferences: {
      list: {
        fields: {
          ...fieldsOf('string', 'apiVersion', 'kind', 'name', 'uid'),
          ...fieldsOf('boolean', 'controller', 'blockOwnerDeletion'),
        },
      },
    },
    finalizers: { list: 'string' },
    managedFields: { list: { map: 'anything' } },
  },
} satisfies Shape

const isEmpty = (value: Json): boolean => !value || (typeof value === 'object' && !Object.keys(value).length)

/** `metadata` after a trip through Go's ObjectMeta, which also leaves out empty fields. */
export function decodeObjectMeta(metadata: Json, path: Path): Decoded & { value: JsonObject } {
  const decoded = decode(metadata, objectMetaShape, path)
  const fields = Object.entries(isObject(decoded.value) ? decoded.value : {})
  const kept = fields.filter(([name, value]) => name === 'deletionGracePeriodSeconds' || !isEmpty(value))
  return { ...decoded, value: Object.fromEntries(kept) }
}

/** The metadata of an object that has been pruned, and so has the right types. */
export const metadataOf = (object: JsonObject): ObjectMeta =>
  (isObject(object.metadata) ? object.metadata : {}) as ObjectMeta
