import { caughtUp } from '../../fleet/stories/members.ts'
import { generationAnnotation } from '../../karmada/chain/kinds.ts'
import { getIn, type Json, type JsonObject, withIn } from '../../kube/json.ts'
import { generationOf, mapAt, withMetadata } from '../../kube/objects.ts'
import { eachItem, isKey, type Step, valuesAt } from '../fields.ts'
import type { Resource } from '../resource.ts'
import { leavesOf } from '../status/merges.ts'
import type { Survey } from '../survey.ts'

type Change = (old: Json | undefined) => Json | undefined
type Edit = [path: Step[], change: Change]

/** A copy with `change` applied at every place that the path leads to. What is missing on the way is made. */
function changedAt(
  value: Json | undefined,
  [step, ...rest]: readonly Step[],
  change: Change,
): Json | undefined {
  if (step === undefined) return change(value)
  if (step === eachItem) {
    const items = Array.isArray(value) && value.length > 0 ? value : [undefined]
    return items.map((item) => changedAt(item, rest, change) ?? null)
  }
  const existing = Object.keys(mapAt(value))
  const keys = isKey(step) ? [step] : existing.length > 0 ? existing : ['main']
  return keys.reduce((map, key) => withIn(map, [key], changedAt(getIn(map, [key]), rest, change)), value)
}

const edited = (object: JsonObject, edits: Edit[]): JsonObject =>
  edits.reduce((current, [path, change]) => changedAt(current, path, change) as JsonObject, object)

/** What a member cluster would hold: Karmada notes there which generation of the template it has. */
export function asPropagated(object: JsonObject, resource: Resource): JsonObject {
  const observed = getIn(object, ['status', 'observedGeneration'])
  const isCounted = getIn(object, ['metadata', 'generation']) !== undefined || typeof observed === 'object'
  const generation = (!isCounted && resource.generation && Number(observed)) || generationOf(object)
  const annotations = {
    ...mapAt(object, 'metadata', 'annotations'),
    [generationAnnotation]: String(generation),
  }
  return withMetadata(object, resource.generation ? { generation, annotations } : { generation })
}

/** The object as its controller would report it when all is well, or when it is failing. */
export function withHealth(object: JsonObject, { health }: Survey, healthy: boolean): JsonObject {
  const edits = health.checks
    .filter(
      ({ field, needsField }) =>
        needsField || field.path.length === 2 || valuesAt(object, field.path).length > 0,
    )
    .flatMap(({ field, set }): Edit[] => (set ? [[field.path, (old) => set(old, healthy)]] : []))
  return caughtUp(edited(object, edits))
}

/** The object with the larger (0) or the smaller (1) half of each count, as one of two members that divide it. */
export function halved(object: JsonObject, half: 0 | 1, { merges }: Survey): JsonObject {
  const share = (count: Json | undefined): Json | undefined =>
    typeof count === 'number' ? Math.floor((count + 1 - half) / 2) : count
  const summed = leavesOf(merges).filter(
    ({ field, merging }) => merging === 'sum' && valuesAt(object, field.path).length > 0,
  )
  return edited(
    object,
    summed.map(({ field }): Edit => [field.path, share]),
  )
}
