// Members that differ from each other in every field of their status, so that it shows which of them a value came from.
import { getIn, isObject, type Json, type JsonObject, type Path } from '../../kube/json.ts'
import { generationOf, withMetadata } from '../../kube/objects.ts'
import type { Field } from '../../resource/field.ts'
import { fill, soughtKeyOf } from '../../resource/fill.ts'
import { caughtUp, failingMembers } from '../../resource/members.ts'
import { EACH, stepsOf } from '../../resource/steps.ts'
import { valuesFor } from '../../resource/values.ts'
import { isGenerationKey, isPhaseKey } from '../../resource/vocabulary.ts'
import { groupBy } from '../../text/collections.ts'
import { withPossible } from '../search/field-changes.ts'
import { placesBelow } from '../search/places.ts'
import { fullInput } from '../search/starts.ts'
import type { Script } from './row.ts'

const VARIED_MEMBERS = 6
const MAX_MEMBERS = 14
const MAX_FIELDS_ADDED = 60

/** The paths of the scalars below a path. */
export const leavesOf = (object: JsonObject, path: Path = []): Path[] =>
  [...placesBelow({ input: 'observed', path, value: getIn(object, path) ?? null })]
    .filter(({ value }) => typeof value !== 'object')
    .map((place) => place.path)

/** Values of the same sort, which differ from turn to turn. The first that the CRD allows is the one to take. */
export function valuesInTurn(field: Field, value: Json, turn: number): Json[] {
  const known = valuesFor(field).filter((each) => typeof each === typeof value)
  const isChoice =
    field.schema?.enum ||
    isPhaseKey(field.key) ||
    [...field.usage.constants].some((each) => each && typeof each === 'string')
  const choices = [...known.slice(turn % known.length), ...known]
  if (typeof value === 'boolean') return [turn % 2 === 0]
  if (typeof value === 'number') return [2 + ((turn * 7) % 23), ...choices]
  const text = String(value)
  if (/^\d{4}-\d\d-\d\dT/.test(text)) return [text.replace(/-\d\dT/, `-${10 + ((turn * 7) % 17)}T`)]
  if (/^\d/.test(text)) return [text.replace(/^\d+/, String(2 + ((turn * 7) % 23))), ...choices]
  return isChoice ? choices : [`${text}-${turn}`, ...choices]
}

/** A member counts its own generations, so they differ too. */
function varied(root: Field, member: JsonObject, number: number): JsonObject {
  return leavesOf(member, ['status']).reduce<JsonObject>(
    (object, path, index) => {
      const field = root.at(stepsOf(path))
      const isIdentity = field.parent?.steps.at(-1) === EACH && soughtKeyOf(field.parent) === field.key
      if (isGenerationKey(field.key) || isIdentity) return object
      // Each field walks through its values at a pace of its own, so that no two move together.
      const turn = number + index + (number % 3) * index * 2
      const [next] = valuesInTurn(field, getIn(member, path) ?? null, turn).flatMap<JsonObject>((value) =>
        value === getIn(object, path) ? [object] : (withPossible(root, object, path, value) ?? []),
      )
      return next ?? object
    },
    caughtUp(withMetadata(member, { generation: generationOf(member) + 1 + ((number * 5) % 7) })),
  )
}

/** A well member with every field of the status that is known. */
export function wholeMember({ subject, source }: Script): JsonObject {
  const { root } = subject.kind
  const status = root.child('status')
  const [member = {}] = fullInput(subject, source.operation).members ?? [
    fullInput(subject, source.operation).args.observed,
  ]
  const missing = status.keys
    .filter((key) => getIn(member, ['status', key]) === undefined)
    .slice(0, MAX_FIELDS_ADDED)
  const start = isObject(member.status) ? member : { ...member, status: {} }
  return caughtUp(
    missing.reduce(
      (object, key) =>
        withPossible(root, object, ['status', key], fill(undefined, status.child(key))) ?? object,
      start,
    ),
  )
}

/** Varied members first, then a well and a failing one, then those that the search needed for other branches. */
export function differingMembers(script: Script): JsonObject[] {
  const { root } = script.subject.kind
  const whole = wholeMember(script)
  const found = script.distinct.flatMap<JsonObject>(({ members, run }) =>
    run.error ? [] : (members?.findLast(Boolean) ?? []),
  )
  const all = [
    ...Array.from({ length: VARIED_MEMBERS }, (_, number) => varied(root, whole, number)),
    whole,
    ...failingMembers(whole, root).slice(0, 2),
    ...found.filter(({ status }) => isObject(status)).map(caughtUp),
  ]
  return groupBy(all, (member) => JSON.stringify(member))
    .map(([first]) => first)
    .slice(0, MAX_MEMBERS)
}
