// The objects that a member cluster holds: well, failing and lagging ones.
import { generationAnnotation } from '../karmada/chain/kinds.ts'
import { getIn, isObject, type Json, type JsonObject, mapValues, withIn } from '../kube/json.ts'
import { annotationsOf, generationOf, mapAt, withMetadata, withStatus } from '../kube/objects.ts'
import { prefer } from '../text/collections.ts'
import type { Field } from './field.ts'
import { fill } from './fill.ts'
import type { KindModel } from './model.ts'
import { type Sign, signsIn } from './signs.ts'
import { stepsOf } from './steps.ts'
import type { Scalar, Usage } from './usage.ts'
import { COUNT } from './values.ts'
import { countRole } from './vocabulary.ts'

const MAX_BAD_PHASES = 4

export const withoutStatus = (object: JsonObject): JsonObject => withStatus(object, undefined)

/** The object with the metadata that it always has in a member cluster. */
export function propagated(object: JsonObject): JsonObject {
  const observed = getIn(object, ['status', 'observedGeneration'])
  const generation =
    typeof observed !== 'object' && /^[1-9]\d*$/.test(`${observed}`) ? Number(observed) : COUNT
  const metadata = { name: 'example', generation, ...mapAt(object, 'metadata') }
  const labels = getIn(object, ['metadata', 'labels']) ?? { 'karmada.io/managed': 'true' }
  const annotations = { [generationAnnotation]: String(metadata.generation), ...annotationsOf(object) }
  return { ...object, metadata: { ...metadata, labels, annotations } }
}

/** Rewrites each scalar of a status, at any depth. */
function mapScalars(map: JsonObject, rewrite: (key: string, value: Json) => Json): JsonObject {
  const visit = (value: Json, key: string): Json => {
    if (Array.isArray(value)) return value.map((item) => (isObject(item) ? mapValues(item, visit) : item))
    return isObject(value) ? mapValues(value, visit) : rewrite(key, value)
  }
  return mapValues(map, visit)
}

/** Sets every `observedGeneration`, those of conditions too, in the form that it has. A hash stays. */
export const observing = (status: JsonObject, generation: number): JsonObject =>
  mapScalars(status, (key, value) => {
    if (key !== 'observedGeneration' || !/^\d+$/.test(String(value))) return value
    return typeof value === 'string' ? String(generation) : generation
  })

/** The object once its controller has seen the current generation. */
export function caughtUp(object: JsonObject): JsonObject {
  const generation = generationOf(object)
  const { status } = object
  return withStatus(
    withMetadata(object, { generation }),
    isObject(status) ? observing(status, generation) : status,
  )
}

/** A sample with 5 of 7 replicas available and 2 not becomes 2 and 1 in a cluster that runs 3. */
export function inProportion(
  status: JsonObject,
  from: number | undefined,
  to: number | undefined,
): JsonObject {
  if (!from || to === undefined) return status
  const scaled = (count: number): number => Math.round((count * to) / from)
  return mapScalars(status, (key, value) => {
    const role = countRole(key)
    if (!role || typeof value !== 'number' || !Number.isInteger(value)) return value
    // Rounded as what the well ones leave, so that the two never add up to more than the cluster runs.
    return role === 'ill' && value <= from ? to - scaled(from - value) : scaled(value)
  })
}

function blankObject({ target, isNamespaced, root, builtIn, schema }: KindModel): JsonObject {
  if (builtIn?.typical && !schema) return builtIn.typical
  const nameField = root.at(['metadata', 'name'])
  const name = nameField.allows('example') ? 'example' : fill(undefined, nameField)
  return { ...target, metadata: { name, ...(isNamespaced && { namespace: 'shop' }) } }
}

/**
 * An up-to-date member with all that any script reads, or with what `wanted` names. What is added sounds healthy,
 * and what the sample `from` says stays.
 */
export function wellMember(model: KindModel, wanted?: Usage, from?: JsonObject): JsonObject {
  const { samples, root } = model
  const soundsWell = ({ status }: JsonObject): boolean =>
    signsIn(status).every(({ isSure, value, well }) => !isSure || value === well)
  const [start = blankObject(model)] = from
    ? [from]
    : prefer(samples, ({ status }) => isObject(status), soundsWell)
  // The status of a status item is a sample too, and comes with nothing else.
  const whole = start.kind ? start : { ...blankObject(model), ...start }
  return caughtUp(fill(propagated(whole), root, wanted) as JsonObject)
}

/** One member from each of the first samples, and one from none, so that a sample takes no input away. */
export const startingMembers = (model: KindModel, wanted?: Usage, most?: number): JsonObject[] =>
  [...model.samples.slice(0, most), blankObject(model)].map((from) => wellMember(model, wanted, from))

/** A condition that turns bad does not keep the reason for which it was good. */
function withSign(
  status: Json | undefined,
  { path, form, value }: Sign,
  ill: Scalar,
  field?: Field,
): Json | undefined {
  let changed = withIn(status, path, ill)
  if (form !== 'condition' || ill === value) return changed
  for (const [key, text] of Object.entries({ reason: 'Failing', message: 'Generated by Rulepad.' })) {
    const at = path.with(-1, key)
    if (getIn(status, at) !== undefined && (field?.at(stepsOf(at)).allows(text) ?? true))
      changed = withIn(changed, at, text)
  }
  return changed
}

/** The member once nothing is well: one for each bad phase that is known. A real failure shows in every sign. */
export function failingMembers(member: JsonObject, root?: Field): JsonObject[] {
  const field = root?.child('status')
  const signs = signsIn(member.status, field).filter(
    ({ isSure, form, ill }) => (isSure || form === 'phase') && ill.length > 0,
  )
  const count = Math.min(MAX_BAD_PHASES, Math.max(1, ...signs.map(({ ill }) => ill.length)))
  return Array.from({ length: count }, (_, index) =>
    withStatus(
      member,
      signs.reduce<Json | undefined>(
        (status, sign) => withSign(status, sign, sign.ill[index % sign.ill.length] ?? sign.value, field),
        member.status,
      ),
    ),
  )
}

/** The member just after a new spec arrived, which its controller has not seen. */
export const laggingMember = (member: JsonObject): JsonObject =>
  withMetadata(caughtUp(member), { generation: generationOf(member) + 1 })

/** A member that is content with an older template. Its own generation is higher, as it may well be. */
export function memberOnOlderTemplate(member: JsonObject): JsonObject {
  const current = Number(annotationsOf(member)[generationAnnotation] ?? generationOf(member))
  const annotations = { ...annotationsOf(member), [generationAnnotation]: String(current - 1) }
  return caughtUp(withMetadata(member, { generation: generationOf(member) + 2, annotations }))
}

/** The least status that the API server stores. Undefined if the first that it stores is a controller's report. */
export function emptyStatus({ root, builtIn, schema }: KindModel): JsonObject | undefined {
  if (builtIn && !schema) return builtIn.status ?? {}
  const status = root.child('status')
  if (status.schema?.required?.length || status.traits.alwaysSet?.some((path) => /^status\.\w+$/.test(path)))
    return undefined
  const defaults = status.standingKeys.map((key) => [key, status.child(key).schema?.default ?? null])
  const empty: JsonObject = Object.fromEntries(defaults)
  return status.allows(empty) ? empty : undefined
}
