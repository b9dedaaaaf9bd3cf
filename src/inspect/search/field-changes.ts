// The changes of one field that a run has read, each to a value that the API server would store.
import type { InputName, Operation } from '../../karmada/operations.ts'
import type { Read } from '../../karmada/types.ts'
import {
  formatPath,
  getIn,
  isObject,
  isSameJson,
  type Json,
  type JsonObject,
  type Path,
  withIn,
} from '../../kube/json.ts'
import type { Field } from '../../resource/field.ts'
import { alternativesAt, isPossible } from '../../resource/possible.ts'
import { EACH, stepsOf } from '../../resource/steps.ts'
import type { Usage } from '../../resource/usage.ts'
import { groupBy, oncePer } from '../../text/collections.ts'
import { sourcesOf } from '../flow/values.ts'
import { withMembers } from './call-changes.ts'
import type { Call, Change } from './input.ts'
import { describePlace, valueIn } from './places.ts'
import type { Subject } from './subject.ts'

/** Of the items of a long list or map, the rest take the same course as these. */
const MAX_ITEMS_CHANGED = 6

/** A field of the desired or the observed object, or with the input `status` of a member's object. */
export interface ReadField {
  input: InputName
  path: Path
  /** The reads that led to it. */
  reads: Read[]
}

/** More values to try in a field. They are checked like the others. */
export type Suggest = (field: Field, value: Json | undefined, read: ReadField) => (Json | undefined)[]

/** The fields of a member that decide what stands at a path of its item. */
function originsOf(subject: Subject, member: JsonObject, [key, ...inStatus]: Path): Path[] {
  if (key !== 'status') return []
  if (subject.reflection !== 'script' || inStatus.length === 0) return [[key, ...inStatus]]
  const indexes = inStatus.filter((step) => typeof step === 'number')
  const origins = sourcesOf(subject.reflectedAt(stepsOf(inStatus))).map(({ steps }) => {
    const left = [...indexes]
    return steps.map((step) => (step === EACH ? (left.shift() ?? 0) : step))
  })
  return origins.length > 0 ? origins : (subject.reflecting(member)?.reads ?? []).map(({ path }) => path)
}

/** The same for the items of a list, and for the values of a map that the scripts walk. */
function anyItemOf(usage: Usage | undefined, [step, ...rest]: Path): string {
  if (step === undefined) return ''
  const isItem = typeof step === 'number' || (usage?.children.has(EACH) && !usage.children.has(step))
  return `${isItem ? '*' : step} ${anyItemOf(usage?.children.get(isItem ? EACH : step), rest)}`
}

/** A number that is only added up takes one course, whatever it is, unless it is 0. */
const isOnlyAdded = ({ type, usage }: Field): boolean =>
  type === 'number' &&
  !usage.uses.has('ordered') &&
  usage.peers.size === 0 &&
  ![...usage.constants].some(Boolean)

/** Each field once. What is read of any member is changed in the last one that has reported. */
export function fieldsRead(subject: Subject, { members = [] }: Call, reads: readonly Read[]): ReadField[] {
  const member = members.findLast(Boolean)
  const keyOf = ({ input, path }: Omit<Read, 'line'>): string => `${input} ${path.join('\0')}`
  const inObjects = reads.map((read) => ({
    read,
    input: read.input,
    path: read.path.slice(read.input === 'status' ? 1 : 0),
  }))
  const fields = groupBy(inObjects, keyOf).flatMap((same) => {
    const [{ input, path }] = same
    const paths = input !== 'status' ? [path] : member ? originsOf(subject, member, path) : []
    return paths.map((each) => ({ input, path: each, reads: same.map(({ read }) => read) }))
  })
  const once = groupBy(fields, keyOf).map((same) => ({
    ...same[0],
    reads: same.flatMap((each) => each.reads),
  }))
  return groupBy(once, ({ input, path }) => `${input} ${anyItemOf(subject.kind.root.usage, path)}`).flatMap(
    (alike) => alike.slice(0, MAX_ITEMS_CHANGED),
  )
}

/** The object with a field set, if that leaves the map or the list around the field as possible as it was. */
export function withPossible(
  root: Field,
  object: JsonObject,
  path: Path,
  value: Json | undefined,
): JsonObject | undefined {
  const holder = getIn(object, path.slice(0, -1))
  const fits =
    typeof path.at(-1) === 'number'
      ? Array.isArray(holder) && getIn(object, path) !== undefined
      : isObject(holder)
  if (!fits || isSameJson(getIn(object, path), value)) return undefined
  const result = withIn(object, path, value) as JsonObject
  const lastIndex = path.findLastIndex((step) => typeof step === 'number')
  const around = path.slice(0, lastIndex < 0 ? -1 : lastIndex)
  const holds = (at: Path, each: JsonObject): boolean =>
    isPossible(root.at(stepsOf(at)), getIn(each, at) ?? null)
  if (value !== undefined && !holds(path, result)) return undefined
  return holds(around, result) || !holds(around, object) ? result : undefined
}

function wordsFor(path: Path, old: Json | undefined, value: Json | undefined): string {
  const field = formatPath(path)
  if (value === undefined) return `without ${field}`
  if (typeof value !== 'object' || value === null) return `with ${field} at ${JSON.stringify(value)}`
  if (Object.keys(value).length === 0) return `with an empty ${field}`
  if (old === undefined) return `with ${field} set`
  const isCut = Array.isArray(old) && Array.isArray(value) && value.length < old.length
  return isCut ? `with ${field} cut to ${value.length}` : `with other ${field}`
}

/** The changes of one field, its absence first. */
export function changesAt(
  subject: Subject,
  operation: Operation,
  call: Call,
  read: ReadField,
  suggest?: Suggest,
): Change[] {
  const { root } = subject.kind
  const { input, path } = read
  const last = call.members?.findLastIndex(Boolean) ?? -1
  const object = input === 'status' ? call.members?.[last] : valueIn(call.args, input)
  const isStripped = operation === 'Retain' && input === 'desired' && path[0] === 'status'
  if (!isObject(object) || isStripped || path[0] === 'kind' || path[0] === 'apiVersion') return []

  const old = getIn(object, path)
  const field = root.at(stepsOf(path))
  const likely = alternativesAt(root, object, path)
  const values = suggest
    ? [...likely, ...suggest(field, old, read)]
    : likely.filter((value) => !value || old === undefined || !isOnlyAdded(field))
  const distinct = groupBy(values, (value) => JSON.stringify(value)).map(([value]) => value)
  return distinct
    .sort((a, b) => Number(b === undefined) - Number(a === undefined))
    .flatMap((value): Change | Change[] => {
      const set = (each: JsonObject): JsonObject | undefined => withPossible(root, each, path, value)
      const words = wordsFor(path, old, value)
      if (input === 'status') {
        // Members are mostly one object, which is then changed and reflected once.
        const setOnce = oncePer(set)
        const inMember = (holder: string, which: number | 'all'): Change => ({
          ...{ holder, words, input, path: [which === 'all' ? 0 : which, ...path], value },
          apply: (each) => withMembers(subject, each, which, setOnce),
        })
        // Some branches are taken only when every cluster says the same.
        return [
          inMember('a cluster', last),
          ...(last > 0 && (suggest || !isOnlyAdded(field)) ? [inMember('all clusters', 'all')] : []),
        ]
      }
      const { holder } = describePlace(operation, call.args, read)
      return {
        ...{ holder, words, input, path, value },
        apply({ args, members }) {
          const given = valueIn(args, input)
          const result = isObject(given) ? set(given) : undefined
          return result && { args: { ...args, [input]: result }, members }
        },
      }
    })
}
