import type { Diagnostic } from '../../text/diagnostic.ts'
import { apiVersionOf } from '../definition.ts'
import type { CrdSource } from '../read-crds.ts'
import { nameOf, type ObjectSource, titleOf, typeOfObject } from './read-objects.ts'

const keyOf = ({ value }: ObjectSource): string =>
  `${typeOfObject(value).kind} ${nameOf(value).replace(/^default\//, '')}`

/** The old object of each object, by kind and name. One of each belong together whatever their names. */
export function oldObjectsOf(objects: ObjectSource[], olds: ObjectSource[]): (ObjectSource | undefined)[] {
  const byKey = new Map(olds.map((old) => [keyOf(old), old]))
  return objects.map((object) => byKey.get(keyOf(object)) ?? (objects.length === 1 ? olds[0] : undefined))
}

const unusable = (message: string, old?: ObjectSource, field = 'kind'): Diagnostic => ({
  id: 'unusable-old-object',
  severity: 'error',
  message,
  range: old?.rangeOf([field]),
})

/** Why the server could not have stored `old` as the object that is being updated. */
export function oldObjectFault(
  crd: CrdSource,
  object: ObjectSource,
  old?: ObjectSource,
): Diagnostic | undefined {
  if (!old) return unusable(`An update needs the stored ${titleOf(object.value)} as its old object.`)
  const [{ kind }, stored] = [typeOfObject(object.value), typeOfObject(old.value)]
  if (stored.kind !== kind)
    return unusable(`An update cannot change the kind: the old object must be a ${kind} too.`, old)
  const versions = (crd.definition.spec?.versions ?? []).map((version) =>
    apiVersionOf(crd.definition, version),
  )
  if (!stored.apiVersion || versions.includes(stored.apiVersion)) return undefined
  return unusable(
    `The old object is of ${stored.apiVersion}, and the CRD defines ${versions.join(', ')}.`,
    old,
    'apiVersion',
  )
}

export const unpairedOldObject = (old: ObjectSource): Diagnostic => ({
  ...unusable(`No object is an update of ${titleOf(old.value)}, so it is not used.`, old),
  severity: 'warning',
})
