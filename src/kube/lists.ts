import type { Diagnostic } from '../text/diagnostic.ts'
import { nearest } from '../text/nearest.ts'
import { isObject, type Json, type JsonObject, textAt } from './json.ts'
import type { SourceDocument } from './source-document.ts'

const LIST_KEYS = ['apiVersion', 'items', 'kind', 'metadata']

/** A custom resource may be called AllowList and have items. Unlike a real list, it has a name or a spec. */
export function isList(value: Json): value is JsonObject {
  if (!isObject(value)) return false
  if (value.kind === 'List') return true
  if (textAt(value, 'metadata', 'name')) return false
  if (textAt(value, 'kind').endsWith('List')) return 'items' in value || !('spec' in value)
  return Array.isArray(value.items) && Object.keys(value).every((key) => LIST_KEYS.includes(key))
}

/** Why a List cannot be taken for the whole of what kubectl printed. */
export function listFault(list: SourceDocument): Diagnostic | undefined {
  const value = isObject(list.value) ? list.value : {}
  const fault = (message: string, key: string, meant?: string): Diagnostic => {
    const range = list.rangeOf([key], key === 'kind' ? 'value' : 'key')
    const isQuoted =
      range.end.column - range.start.column > (key === 'kind' ? textAt(value, key) : key).length
    const edits = [{ range, text: isQuoted ? `"${meant}"` : `${meant}` }]
    const fix = meant && { fix: { title: `Change to ${meant}`, edits } }
    return { id: 'broken-list', severity: 'error', message, range, ...fix }
  }
  const kind = textAt(value, 'kind')
  // kubectl prints a List's kind after its items.
  if (!kind) return fault('This List has no `kind`, so its end is missing. Copy it whole.', 'items')
  if (!kind.endsWith('List'))
    return fault('This has `items` and no name. Is its kind `List`?', 'kind', 'List')
  if (value.items === undefined) {
    const misspelt = Object.keys(value).find((key) => nearest(key, ['items']) || Array.isArray(value[key]))
    return misspelt
      ? fault(`A List keeps its objects under \`items\`, not \`${misspelt}\`.`, misspelt, 'items')
      : fault('This List has no `items`, so part of it is missing. Copy it whole.', 'kind')
  }
  if (value.items !== null && !Array.isArray(value.items))
    return fault('The `items` of a List must be a list, with a dash before each object.', 'items')
  if (textAt(value, 'metadata', 'continue'))
    return fault('This is one page of a longer List. Copy it whole.', 'metadata')
  return undefined
}

/** The entries of a List or of a bare array. */
export function entriesOf(list: SourceDocument): SourceDocument[] {
  if (Array.isArray(list.value)) return list.value.flatMap((_, i) => list.child([i]) ?? [])
  const { apiVersion = '', kind, items } = isObject(list.value) ? list.value : ({} as JsonObject)
  return (Array.isArray(items) ? items : []).flatMap((value, i) => {
    const item = list.child(['items', i])
    // The API server leaves the type out of the items of a typed list.
    const isUntyped = kind !== 'List' && isObject(value) && !value.kind && !value.apiVersion
    if (!item || !isUntyped) return item ?? []
    return item.withValue({ apiVersion, kind: String(kind).slice(0, -4), ...value })
  })
}
