import { isObject, type Json } from '../../kube/json.ts'
import { duplicate, type FieldError, invalid } from '../field-error.ts'
import { goJson } from '../go-json.ts'
import { causedBy } from './scalar-keywords.ts'
import type { Node } from './walk.ts'

/** Duplicates in a set or a map list. Only the second occurrence of each is reported. */
export function duplicateErrors({ value, schema, place }: Node): FieldError[] {
  const listType = schema['x-kubernetes-list-type']
  if (!Array.isArray(value) || (listType !== 'set' && listType !== 'map')) return []
  const stray = listType === 'map' ? value.findIndex((item) => item !== null && !isObject(item)) : -1
  if (stray >= 0) {
    const error = invalid(place.at(stray), value[stray], 'must be an object for an array of list-type map')
    return [causedBy(schema, 'x-kubernetes-list-type', error)]
  }

  const keys = schema['x-kubernetes-list-map-keys'] ?? []
  const keysOf = (item: Json): Json =>
    Object.fromEntries(Object.entries(item ?? {}).filter(([key]) => keys.includes(key)))
  const counts = new Map<string, number>()
  return value.flatMap((item, index) => {
    const identity = listType === 'set' ? item : keysOf(item)
    const text = goJson(identity)
    const count = (counts.get(text) ?? 0) + 1
    counts.set(text, count)
    return count === 2
      ? [causedBy(schema, 'x-kubernetes-list-type', duplicate(place.at(index), identity))]
      : []
  })
}
