import type { Path } from '../../kube/json.ts'
import { nameOf, namespaceOf, titleOf } from '../../kube/objects.ts'
import type { Schema } from '../../kube/schema.ts'
import type { Diagnostic } from '../../text/diagnostic.ts'
import { apiVersionOf } from '../definition.ts'
import { describeError } from '../field-error.ts'
import { keywordErrors } from '../object/keywords.ts'
import { prune } from '../prune.ts'
import type { CrdSource } from '../read-crds.ts'
import { type ObjectSource, typeOfObject } from './read-objects.ts'

const keyOf = ({ value }: ObjectSource): string =>
  `${typeOfObject(value).kind} ${namespaceOf(value) || 'default'}/${nameOf(value)}`

/** The old object of each object, by kind and name. One of each belong together whatever their names. */
export function oldObjectsOf(objects: ObjectSource[], olds: ObjectSource[]): (ObjectSource | undefined)[] {
  const byKey = new Map(olds.map((old) => [keyOf(old), old]))
  return objects.map((object) => byKey.get(keyOf(object)) ?? (objects.length === 1 ? olds[0] : undefined))
}

const unusable = (message: string, old?: ObjectSource, path: Path = ['kind']): Diagnostic => ({
  id: 'unusable-old-object',
  severity: 'error',
  message,
  range: old?.rangeOf(path),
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
    ['apiVersion'],
  )
}

/** A status update takes no metadata from the object, so only the address of the request would show this. */
export function otherIdentity(
  object: ObjectSource,
  old: ObjectSource,
  namespaced: boolean,
): Diagnostic | undefined {
  const namespace = namespaced ? namespaceOf(object.value) : ''
  const isElsewhere = namespace !== '' && namespace !== (namespaceOf(old.value) || 'default')
  if (!isElsewhere && nameOf(object.value) === nameOf(old.value)) return undefined
  const message = `The old object is ${titleOf(old.value)}, and the status update is for ${titleOf(object.value)}.`
  return unusable(message, old, ['metadata', isElsewhere ? 'namespace' : 'name'])
}

const warning = (...parts: Parameters<typeof unusable>): Diagnostic => ({
  ...unusable(...parts),
  severity: 'warning',
})

/** Every stored object has one, so the text was probably cut when it was copied. */
export const withoutVersion = (old: ObjectSource): Diagnostic | undefined =>
  typeOfObject(old.value).apiVersion
    ? undefined
    : warning('The old object has no apiVersion, so it is taken to have that of the object.', old)

/** An old object may break a limit that came later, but a value of another type is nearly always a slip. */
export function mistypedOldValue(old: ObjectSource, schema: Schema): Diagnostic | undefined {
  const error = keywordErrors(prune(old.value, schema, true).value, schema).find(
    ({ type }) => type === 'TypeInvalid',
  )
  if (!error) return undefined
  const message = `This CRD could not have stored the old object, so rules with oldSelf may not run: ${describeError(error)}`
  return warning(message, old, [...error.place.path])
}

export const unpairedOldObject = (old: ObjectSource): Diagnostic =>
  warning(`No object is an update of ${titleOf(old.value)}, so it is not used.`, old)

export const withoutOldObject = (object: ObjectSource): Diagnostic =>
  warning(
    `There is no old ${titleOf(object.value)} here, so it is checked as a create, and no rule with oldSelf runs.`,
  )
