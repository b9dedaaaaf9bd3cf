import { mapValueType, structOf } from '../../karmada/go-types/types.ts'
import { getIn, isObject, type Json, type JsonObject, setKey } from '../../kube/json.ts'
import { EACH, namedKeys, type Shape } from '../flow/shape.ts'
import { candidatesFor, placeholderFor, typeOf } from './guess.ts'
import { defaultedFields, requiredFields, usualFields } from './kubernetes.ts'
import { exampleOf } from './pattern-example.ts'
import type { Slot } from './slot.ts'
import { soundsFailed } from './words.ts'

const MAX_ITEMS = 8
/** Each level of lists would double the object. */
const MAX_VALUES = 2000
/** An object on its way out is no typical one, and a cluster-scoped one gets no namespace. */
const NEVER_ADDED = ['deletionTimestamp', 'deletionGracePeriodSeconds', 'namespace']

/** Where in the object a value goes. */
interface Position {
  /** Sets the items of a list apart. */
  turn: number
  isInList: boolean
  allowance: { left: number }
}

/**
 * Adds to a value the fields of `wanted` that it lacks, and those that the slot always has. Where `wanted` names
 * no field, the script passes the value on whole, so it gets all that any script reads.
 */
export const fill = (value: Json | undefined, slot: Slot, wanted?: Shape): Json =>
  grow(value, slot, wanted, { turn: 0, isInList: false, allowance: { left: MAX_VALUES } })

function grow(value: Json | undefined, slot: Slot, asked: Shape | undefined, position: Position): Json {
  const wanted = asked?.children.size ? asked : slot.shape
  const type = value === undefined || value === null ? typeOf(slot) : undefined
  position.allowance.left--
  if (type === 'list' || Array.isArray(value))
    return growList(Array.isArray(value) ? value : [], slot, wanted, position)
  if (type === 'map' || isObject(value))
    return growMap(isObject(value) ? value : undefined, slot, wanted, position)
  if (value !== undefined && value !== null) return value

  const [first = ''] = candidatesFor(slot)
  const { turn } = position
  if (
    turn === 0 ||
    slot.schema?.enum ||
    slot.schema?.pattern ||
    slot.shape.constants.has(first) ||
    /generation/i.test(slot.key)
  )
    return first
  if (typeof first === 'number') return first && first + turn
  const isFree = String(first).startsWith('my-') || /name$/i.test(slot.key) || slot.key === 'image'
  return isFree ? placeholderFor(slot).replace(/(?=:|$)/, `-${turn + 1}`) : first
}

/** The keys that are there whether or not a script reads them. */
function standingKeys({ schema, goType = '', traits }: Slot): string[] {
  const defaulted = Object.entries(schema?.properties ?? {}).filter(
    ([, field]) => field.default !== undefined,
  )
  return [
    ...(schema?.required ?? []),
    ...defaulted.map(([key]) => key),
    ...(requiredFields.get(goType) ?? []),
    ...((traits.isBuiltIn && defaultedFields.get(goType)?.filter((key) => key === 'resources')) || []),
  ]
}

function growMap(given: JsonObject | undefined, slot: Slot, wanted: Shape, position: Position): JsonObject {
  const map = { ...given }
  const each = wanted.children.get(EACH)
  const isNeeded = (key: string): boolean => {
    const { uses } = wanted.children.get(key) ?? {}
    const isOnlyInMetadata = slot.steps.length === 1 && slot.key === 'metadata' && NEVER_ADDED.includes(key)
    return !isOnlyInMetadata && !!uses && (uses.has('read') || uses.has('numeric'))
  }
  const keys = new Set([
    ...standingKeys(slot),
    ...namedKeys(wanted).filter(isNeeded),
    ...(given ? [] : (usualFields.get(slot.goType ?? '') ?? [])),
    // Whether a script ignores this one is the question, so without a sample any script's read of it counts.
    ...(!given && slot.isInStatus && slot.shape.children.get('observedGeneration')?.uses.has('read')
      ? ['observedGeneration']
      : []),
  ])
  const isOpen = slot.steps.length > 0 && !slot.schema?.properties && !structOf(slot.goType ?? '')
  const size = new Set([...keys, ...Object.keys(map)]).size
  const lacking = each && isOpen ? 2 - size : mapValueType(slot.goType ?? '') && !given ? 1 - size : 0
  const added = ['alpha', 'beta'].slice(0, Math.max(0, lacking))

  for (const key of new Set([...(each ? Object.keys(map) : []), ...keys, ...added])) {
    const child = added.includes(key) ? slot.child(EACH) : slot.child(key)
    const present = getIn(map, [key])
    if (present === undefined && (!child.exists || position.allowance.left <= 0)) continue
    const turn = position.turn + Math.max(0, added.indexOf(key))
    const asked = each && wanted.children.has(key) ? undefined : (wanted.children.get(key) ?? each)
    setKey(map, key, grow(present, child, asked, { ...position, turn }))
  }
  return map
}

/** The field that tells the items of a list apart, if a script looks for particular ones. */
export function identityKeyOf(item: Slot): string | undefined {
  if (item.goType === 'Condition') return 'type'
  return ['name', 'type', 'kind'].find((key) => identitiesOf(item, key).length > 0)
}

function identitiesOf(item: Slot, key: string): string[] {
  const { constants = [], patterns = [] } = item.shape.children.get(key) ?? {}
  return [...constants, ...[...patterns].slice(0, 1).map(exampleOf)]
    .filter((each) => typeof each === 'string')
    .filter(Boolean)
}

/** The beginnings of the items that scripts look for and the list lacks. */
function soughtItems(given: Json[], item: Slot, size: number): JsonObject[] {
  const key = identityKeyOf(item)
  if (!key) return []
  const isCondition = item.goType === 'Condition'
  const isMissing = (identity: string): boolean => !given.some((each) => getIn(each, [key]) === identity)
  const named = identitiesOf(item, key).filter(isMissing)
  const usual = isCondition
    ? ['Ready', 'Reconciled'].filter((type) => isMissing(type) && !named.includes(type))
    : []
  return [...named, ...usual.slice(0, Math.max(0, size - given.length - named.length))]
    .slice(0, MAX_ITEMS)
    .map((identity) => ({
      [key]: identity,
      ...(isCondition && { status: soundsFailed(identity) ? 'False' : 'True' }),
    }))
}

function growList(given: Json[], slot: Slot, wanted: Shape, position: Position): Json[] {
  const item = slot.child(EACH)
  const asked = wanted.children.get(EACH)
  const { minItems = 1, maxItems = Infinity } = slot.schema ?? {}
  const size = Math.min(MAX_ITEMS, Math.max(minItems, asked && !position.isInList ? 2 : 1))
  const items: (Json | undefined)[] = [...given, ...soughtItems(given, item, size)]
  while (items.length < size && position.allowance.left > 0) items.push(undefined)
  return items.slice(0, Math.max(given.length, maxItems)).map((each, index) => {
    if (each !== undefined && position.allowance.left <= 0) return each
    return grow(each, item, asked, { ...position, turn: position.turn + index, isInList: true })
  })
}
