import { mapValueType, structOf } from '../karmada/go-types/types.ts'
import { getIn, isObject, type Json, type JsonObject, setKey } from '../kube/json.ts'
import { only } from '../kube/objects.ts'
import { usualFields } from './conventions.ts'
import type { Field } from './field.ts'
import { exampleOf } from './pattern-examples.ts'
import { EACH } from './steps.ts'
import { namedKeys, type Scalar, type Usage } from './usage.ts'
import { placeholderFor, valuesFor } from './values.ts'
import { isGenerationKey, isNameKey, soundsFailed } from './vocabulary.ts'

const MAX_ITEMS = 8
/** Each level of lists would double the object. Past this many values, only what is required is added. */
const MAX_VALUES = 2000
/** An object on its way out is no typical one, and a cluster-scoped one gets no namespace. */
const NEVER_ADDED = ['deletionTimestamp', 'deletionGracePeriodSeconds', 'namespace']
const FREE_KEYS = ['alpha', 'beta', 'gamma', 'delta']

/** Where in the object a value goes. */
interface Position {
  /** Sets the items of a list apart. */
  turn: number
  isInList: boolean
  /** True if the value tells its item from the others of a list. */
  isIdentity?: boolean
  allowance: { left: number }
}

/**
 * Adds to a value the fields of `wanted` that it lacks, and those that it must have. Where `wanted` names no field,
 * the script passes the value on whole, so it gets all that any script reads. What is added is valid under the CRD.
 */
export const fill = (value: Json | undefined, field: Field, wanted?: Usage): Json =>
  grow(value, field, wanted, { turn: 0, isInList: false, allowance: { left: MAX_VALUES } }) ??
  placeholderFor(field)

/** Undefined if no valid value was found. */
function grow(
  value: Json | undefined,
  field: Field,
  asked: Usage | undefined,
  at: Position,
): Json | undefined {
  const wanted = asked?.children.size ? asked : field.usage
  at.allowance.left--
  if (Array.isArray(value)) return growList(value, field, wanted, at) ?? value
  if (isObject(value)) return growMap(value, field, wanted, at) ?? value
  if (value !== undefined && value !== null) return value
  if (at.allowance.left < -MAX_VALUES) return undefined
  if (field.type === 'list') return growList([], field, wanted, at)
  return field.type === 'map' ? growMap(undefined, field, wanted, at) : scalarFor(field, at)
}

/** Names and counts differ from one item of a list to the next. */
function scalarFor(field: Field, { turn, isIdentity }: Position): Scalar | undefined {
  const { key, usage } = field
  const values = valuesFor(field)
  const [first] = values
  if (turn === 0 || first === undefined) return first
  if (!isIdentity && (usage.constants.has(first) || isGenerationKey(key) || first === 0)) return first
  const isFree = isIdentity || String(first).startsWith('my-') || isNameKey(key) || key === 'image'
  const renamed =
    isFree && typeof first === 'string' ? placeholderFor(field).replace(/(?=:|$)/, `-${turn + 1}`) : first
  const next = typeof first === 'number' ? first + turn : renamed
  if (next !== first && field.allows(next)) return next
  return isIdentity ? values[turn % values.length] : first
}

/** The keys that scripts read, or that such a map usually has. */
function wantedKeys(field: Field, wanted: Usage, isNew: boolean): string[] {
  const isMetadata = field.steps.length === 1 && field.key === 'metadata'
  const isRead = (usage: Usage | undefined): boolean =>
    !!usage?.uses.has('read') || !!usage?.uses.has('numeric')
  const read = namedKeys(wanted).filter((key) => isRead(wanted.children.get(key)))
  // It is there if any script reads it, so that a script which ignores it can be caught.
  const hasGeneration = field.isInStatus && isRead(field.usage.children.get('observedGeneration'))
  const usual = [
    ...(usualFields.get(field.goType ?? '') ?? []),
    ...(hasGeneration ? ['observedGeneration'] : []),
  ]
  const defaulted = field.traits.isBuiltIn && field.goType === 'Container' ? ['resources'] : []
  return [
    ...defaulted,
    ...read.filter((key) => !(isMetadata && NEVER_ADDED.includes(key))),
    ...(isNew ? usual : []),
  ]
}

/** Invented keys for a map that a script walks, or that must not be empty. */
function freeKeys(field: Field, wanted: Usage, size: number, isNew: boolean): string[] {
  const { schema, goType = '' } = field
  if (!field.parent || schema?.properties || structOf(goType)) return []
  const usual = wanted.children.has(EACH) ? 2 : mapValueType(goType) && isNew ? 1 : 0
  return FREE_KEYS.slice(0, Math.max(0, Math.max(usual, schema?.minProperties ?? 0) - size))
}

function growMap(
  given: JsonObject | undefined,
  field: Field,
  wanted: Usage,
  at: Position,
): JsonObject | undefined {
  const each = wanted.children.get(EACH)
  const listKeys = field.steps.at(-1) === EACH ? (field.parent?.listKeys ?? []) : []
  const standing = [...field.standingKeys, ...listKeys]
  const named = [...standing, ...(at.allowance.left > 0 ? wantedKeys(field, wanted, !given) : [])]
  // A walk may pass over the keys that the script names, so it needs two others.
  const counted = [...named, ...Object.keys(given ?? {})].filter((key) => !each || !wanted.children.has(key))
  const free = freeKeys(field, wanted, new Set(counted).size, !given)

  const withKeys = (start: JsonObject, keys: string[]): JsonObject => {
    const map = { ...start }
    for (const key of new Set(keys)) {
      if (!Object.hasOwn(map, key) && !field.child(key).exists) continue
      const value = grow(
        getIn(map, [key]),
        field.child(free.includes(key) ? EACH : key),
        each && wanted.children.has(key) ? undefined : (wanted.children.get(key) ?? each),
        { ...at, turn: at.turn + Math.max(0, free.indexOf(key)), isIdentity: listKeys.includes(key) },
      )
      if (value !== undefined) setKey(map, key, value)
    }
    return map
  }
  const map = withKeys(given ?? {}, [...(each ? Object.keys(given ?? {}) : []), ...named, ...free])
  if (!standing.every((key) => Object.hasOwn(map, key))) return undefined
  if (!field.hasJointRules || field.allows(map)) return map

  // Try each branch's keys, alone and with ever fewer of the optional ones.
  const { oneOf = [], anyOf = [], allOf = [], minProperties = 0 } = field.schema ?? {}
  const needed = [...Object.keys(given ?? {}), ...standing, ...allOf.flatMap(({ required = [] }) => required)]
  const isInBranch = (key: string): boolean => oneOf.some(({ required }) => required?.includes(key))
  const optional = Object.keys(map).filter((key) => !needed.includes(key) && !isInBranch(key))
  for (let kept = optional.length; kept >= 0; kept--) {
    for (const { required = [] } of [{}, ...oneOf, ...anyOf]) {
      const keys = new Set([...needed, ...required, ...optional.slice(0, kept)])
      for (const key of field.keys) if (keys.size < minProperties) keys.add(key)
      const lacking = [...keys].filter((key) => !Object.hasOwn(map, key))
      const attempt = withKeys(only(map, [...keys]), lacking)
      if (field.allows(attempt)) return attempt
    }
  }
  return undefined
}

/** The key by which scripts look for particular items of a list. */
export function soughtKeyOf(item: Field): string | undefined {
  if (item.goType === 'Condition') return 'type'
  return ['name', 'type', 'kind'].find((key) => soughtValues(item, key).length > 0)
}

function soughtValues(item: Field, key: string): string[] {
  const { constants = [], patterns = [] } = item.usage.children.get(key) ?? {}
  return [...constants, ...[...patterns].slice(0, 1).map(exampleOf)]
    .filter((each) => typeof each === 'string')
    .filter(Boolean)
}

/** The beginnings of the items that scripts look for and the list lacks. */
function soughtItems(given: Json[], item: Field, size: number): JsonObject[] {
  const key = soughtKeyOf(item)
  if (!key || !item.child(key).exists) return []
  const isWanted = (value: string): boolean =>
    item.child(key).allows(value) && !given.some((each) => getIn(each, [key]) === value)
  const named = soughtValues(item, key).filter(isWanted)
  if (!item.parent?.isConditionList) return named.map((value) => ({ [key]: value }))

  const usual = ['Ready', 'Reconciled'].filter((type) => isWanted(type) && !named.includes(type))
  return [...named, ...usual.slice(0, Math.max(0, size - given.length - named.length))].map((type) => {
    const status = soundsFailed(type) ? 'False' : 'True'
    return { type, ...(item.child('status').allows(status) && { status }) }
  })
}

/** What no two items of the list may share, if anything. */
export function identityOf(list: Field, item: Json): string | undefined {
  if (list.schema?.['x-kubernetes-list-type'] === 'set') return JSON.stringify(item)
  const keys = list.listKeys
  return keys.length > 0 ? JSON.stringify(keys.map((key) => getIn(item, [key]))) : undefined
}

function growList(given: Json[], list: Field, wanted: Usage, at: Position): Json[] | undefined {
  const item = list.child(EACH)
  const asked = wanted.children.get(EACH)
  const { minItems = 0, maxItems = Infinity } = list.schema ?? {}
  const usual = at.allowance.left <= 0 ? 0 : asked && !at.isInList ? 2 : 1
  const size = Math.min(Math.max(minItems, usual), maxItems)
  const isIdentity = list.schema?.['x-kubernetes-list-type'] === 'set'
  const grown = (start: Json | undefined, index: number): Json | undefined =>
    grow(start, item, asked, { ...at, turn: at.turn + index, isInList: true, isIdentity })

  const items = given.map((each, index) => (at.allowance.left > 0 ? (grown(each, index) ?? each) : each))
  const add = (added: Json | undefined): void => {
    if (added === undefined || items.length >= maxItems || !item.allows(added)) return
    const identity = identityOf(list, added)
    if (!identity || !items.some((each) => identityOf(list, each) === identity)) items.push(added)
  }
  for (const start of soughtItems(given, item, size).slice(0, MAX_ITEMS)) add(grown(start, items.length))
  const attempts = Math.min(size, MAX_VALUES) + MAX_ITEMS
  for (let index = items.length; items.length < size && index < attempts; index++)
    add(grown(undefined, index))
  return items.length >= minItems ? items : undefined
}
