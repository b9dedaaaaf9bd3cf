import { distance } from 'fastest-levenshtein'
import type { Diagnostic } from '../text/diagnostic.ts'
import { nearest } from '../text/nearest.ts'
import { isObject, type Json, textAt } from './json.ts'
import { groupOf } from './objects.ts'
import type { SourceDocument } from './source-document.ts'

/** What a text may hold for one purpose. */
export interface Role {
  /** A near miss of a kind or of `group` is an error with a fix. Versions are left to the caller. */
  kinds?: readonly string[]
  /** The API group of `kinds`. The core group is the empty string. */
  group?: string
  /** Claims a document whatever it lacks. The caller then checks its shape. */
  is?(value: Json): boolean
  /** Takes every whole object that no other role takes or nearly takes. */
  rest?: boolean
  /** Each must have a name, and of two with one name only the later counts. */
  named?: boolean
  /** A second one is an error. */
  single?: boolean
}

/** The most letters that a slip of the hand changes. */
const MAX_SLIP = 3

const isSlip = (a: string, b: string): boolean => distance(a.toLowerCase(), b.toLowerCase()) <= MAX_SLIP
const domainOf = (group: string): string => group.replace(/^[^.]*/, '')

const isNearGroup = (written: string, group: string): boolean =>
  written === group ||
  (group.includes('.') && (isSlip(written, group) || domainOf(written) === domainOf(group)))

export function fits({ kinds, group, is }: Role, value: Json): boolean {
  if (is?.(value)) return true
  if (!kinds?.includes(textAt(value, 'kind')) || !textAt(value, 'apiVersion')) return false
  return group === undefined || groupOf(value) === group
}

/** Finding a place and a fix reads the document again, so the caller asks only for those that it shows. */
export type Fault = () => Diagnostic

const faultAt =
  (
    document: SourceDocument,
    field: string,
    problem: Pick<Diagnostic, 'id' | 'message'>,
    meant?: string,
  ): Fault =>
  () => ({
    ...problem,
    severity: 'error',
    range: document.rangeOf([field]),
    ...(meant && { fix: document.fixFor(`Set ${field} to ${meant}`, [{ path: [field], value: meant }]) }),
  })

/** For a document that is no whole object, such as plain text or the end of a file. */
export function fragmentFault(document: SourceDocument, isWanted: boolean): Fault | undefined {
  const { value } = document
  const missing = (isWanted ? ['kind', 'apiVersion'] : ['kind']).find((field) => !textAt(value, field))
  if (!missing) return undefined
  const message = isObject(value)
    ? `This is not a whole Kubernetes object: it has no \`${missing}\`. Is its start cut off?`
    : 'This is not a Kubernetes object, which is a map with `apiVersion` and `kind`.'
  return faultAt(document, missing, { id: 'not-an-object', message })
}

/** For an object that was plainly meant for `role` and does not fit it. */
export function nearMiss(document: SourceDocument, { kinds = [], group }: Role): Fault | undefined {
  const { value } = document
  const kind = textAt(value, 'kind')
  if (group !== undefined && !isNearGroup(groupOf(value), group)) return undefined
  if (kinds.includes(kind)) {
    const message = `A ${kind} is in the API group \`${group}\`, so this one would not be found.`
    const meant = `${group}/${textAt(value, 'apiVersion').split('/').at(-1)}`
    return faultAt(document, 'apiVersion', { id: 'wrong-api-version', message }, meant)
  }
  const meant = nearest(kind, kinds)
  if (!meant || !isSlip(kind, meant)) return undefined
  const message = `There is no kind \`${kind}\`. Did you mean \`${meant}\`?`
  return faultAt(document, 'kind', { id: 'wrong-kind', message }, meant)
}
