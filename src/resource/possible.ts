import { getIn, isObject, type Json, type Path, withIn } from '../kube/json.ts'
import type { Field } from './field.ts'
import { fill, identityOf, soughtKeyOf } from './fill.ts'
import { EACH, stepsOf } from './steps.ts'
import { valuesFor } from './values.ts'

/** What a schema's keywords do not say: no key is unknown, no item repeats, and an item has its usual parts. */
function isWellFormed(field: Field, value: Json): boolean {
  if (isObject(value)) {
    const isWhole = field.standingKeys.every((key) => Object.hasOwn(value, key))
    return (
      (isWhole || !field.steps.includes(EACH)) &&
      Object.entries(value).every(
        ([key, inner]) => field.child(key).exists && isWellFormed(field.child(key), inner),
      )
    )
  }
  if (!Array.isArray(value)) return true
  return !repeatsItem(field, value) && value.every((item) => isWellFormed(field.child(EACH), item))
}

function repeatsItem(list: Field, items: Json[]): boolean {
  const identities = items.flatMap((item) => identityOf(list, item) ?? [])
  return new Set(identities).size < identities.length
}

/** Whether a cluster could hold this value in the field. A CRD's CEL rules are not run. */
export const isPossible = (field: Field, value: Json): boolean =>
  field.allows(value) && isWellFormed(field, value)

function otherValues(field: Field, value: Json | undefined): Json[] {
  const isTable = field.type === 'map' || field.type === 'list'
  if (value === undefined) {
    if (!field.exists || (field.steps[0] === 'metadata' && field.presence === 'always')) return []
    // A field that only a run has shown may be a map, whose own fields the next run shows.
    const isUnknown = !field.usage.uses.has('read') && !field.shownType && !field.goType
    return [...(isUnknown ? [{}] : []), ...(isTable ? [fill(undefined, field)] : valuesFor(field))]
  }
  if (Array.isArray(value)) {
    // Without a CRD, a list that is always there is taken to have an item.
    const least = field.presence === 'always' && (!field.schema || field.goType === '[]Container') ? 1 : 0
    const shorter = value.length > 1 ? [value.slice(1), value.slice(0, -1), []] : value.length > 0 ? [[]] : []
    return shorter.filter(({ length }) => length >= least)
  }
  const item = field.parent?.steps.at(-1) === EACH ? field.parent : undefined
  const isType = field.steps.length === 1 && (field.key === 'kind' || field.key === 'apiVersion')
  if (isObject(value) || isTable || isType || (item && soughtKeyOf(item) === field.key)) return []
  const near = typeof value === 'number' && value > 1 ? [value - 1] : []
  return [...new Set([...near, ...valuesFor(field)])].filter((other) => other !== value)
}

/**
 * What else may stand at a path of a value, with undefined for nothing. Each leaves the maps and lists around it as
 * possible as they were.
 */
export function alternativesAt(root: Field, value: Json, path: Readonly<Path>): (Json | undefined)[] {
  const field = root.at(stepsOf(path))
  const present = getIn(value, path)
  const others: (Json | undefined)[] = otherValues(field, present).filter((other) => isPossible(field, other))
  if (present !== undefined && field.presence === 'optional') others.push(undefined)
  if (present !== undefined && present !== null && field.schema?.nullable) others.push(null)

  const fitsAround = (whole: Json | undefined, depth: number): boolean => {
    const around = root.at(stepsOf(path.slice(0, depth)))
    const part = getIn(whole, path.slice(0, depth))
    if (part === undefined) return true
    if (Array.isArray(part)) return !repeatsItem(around, part)
    const isNew = getIn(value, path.slice(0, depth)) === undefined
    return isNew ? isPossible(around, part) : !around.hasJointRules || around.allows(part)
  }
  const depths = [...path.keys()].filter((depth) => fitsAround(value, depth))
  return others.filter((other) => {
    const changed = withIn(value, path, other)
    return depths.every((depth) => fitsAround(changed, depth))
  })
}
