// Values beyond the likely ones, for telling two versions of a script apart. Each must still be able to exist.
import { isObject, type Json, type JsonObject } from '../../kube/json.ts'
import type { Field } from '../../resource/field.ts'
import { fill } from '../../resource/fill.ts'
import { EACH } from '../../resource/steps.ts'
import { isAmountKey } from '../../resource/vocabulary.ts'
import type { Source } from '../source/source.ts'
import type { Suggest } from './field-changes.ts'

const MAX_LIST_LENGTH = 4
const AMOUNTS = ['1', '2', '0.7', '700m', '1536Mi', '2Gi']

/** One version may pass on a whole map where the other copies the fields that it knows. */
function withUnreadField(map: JsonObject, field: Field): JsonObject[] {
  const keys = field.schema?.properties || field.goType || field.traits.isBuiltIn ? field.keys : ['another']
  const key = keys.find((each) => !Object.hasOwn(map, each) && field.child(each).exists)
  return key === undefined ? [] : [{ ...map, [key]: fill(undefined, field.child(key)) }]
}

function otherLists(list: Json[], field: Field): Json[] {
  const added = list.length < MAX_LIST_LENGTH ? [fill(undefined, field.child(EACH)), ...list.slice(0, 1)] : []
  const withoutOne = list.slice(0, 2 * MAX_LIST_LENGTH).map((_, index) => list.toSpliced(index, 1))
  return [list.toReversed(), ...added.map((item) => [...list, item]), ...(list.length > 2 ? withoutOne : [])]
}

function otherTexts(
  text: string,
  { usage, parent, key }: Field,
  calls: (...names: string[]) => boolean,
): string[] {
  if (parent?.goType === 'Condition' && key === 'status') return []
  if (/^\d{4}-\d\d-\d\dT/.test(text)) return ['2024', '2027'].map((year) => year + text.slice(4))
  if (/^\d+$/.test(text)) return [String(Number(text) + 1)]
  const known = [text, ...[...usage.constants].filter((each) => typeof each === 'string')]
  const recased = known.flatMap((each) => [
    each.toLowerCase(),
    each.toUpperCase(),
    each.charAt(0).toUpperCase() + each.slice(1),
  ])
  const padded = known.flatMap((each) => [`${each}-2`, `x-${each}`])
  return [
    ...(key === 'name' || key === 'namespace' || key === 'type' ? [] : ['']),
    `${text}-2`,
    ...(calls('lower', 'upper') ? recased : []),
    ...(calls('find', 'match', 'gmatch', 'sub') ? padded : []),
  ]
}

/** Texts vary as the scripts' own calls suggest: in their case if one calls `string.lower`. */
export function varietyFor(sources: (Source | undefined)[]): Suggest {
  const called = new Map<string, boolean>()
  function isCalled(name: string): boolean {
    if (!called.has(name))
      called.set(
        name,
        sources.some((source) => source?.calls(name).length),
      )
    return called.get(name) === true
  }

  function others(field: Field, value: Json): Json[] {
    if (Array.isArray(value)) return otherLists(value, field)
    if (isObject(value)) return [fill(value, field), ...withUnreadField(value, field)]
    if (isAmountKey(field.key) || field.goType === 'Quantity')
      return typeof value === 'number' || !field.goType ? [...AMOUNTS, 2, 0.7] : AMOUNTS
    if (typeof value === 'number') return [value + 1, 2 * value + 1, 1]
    return typeof value === 'string' ? otherTexts(value, field, (...names) => names.some(isCalled)) : []
  }

  return (field, value) => {
    if (value === undefined || (field.steps.length === 1 && field.key === 'metadata')) return []
    return [
      ...others(field, value),
      ...(field.presence === 'unknown' && !field.traits.isBuiltIn ? [undefined] : []),
    ]
  }
}
