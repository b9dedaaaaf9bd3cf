import { getIn, isObject, type Json, type JsonObject, setKey } from '../../kube/json.ts'
import type { MemberState } from '../model.ts'
import { generationOf, mapAt, withMetadata, withStatus } from './manifest.ts'

/** Maps are merged; anywhere else `over` wins. */
function merged(under: JsonObject, over: JsonObject): JsonObject {
  const result = { ...under }
  for (const [key, value] of Object.entries(over)) {
    const old = getIn(under, [key])
    setKey(result, key, isObject(old) && isObject(value) ? merged(old, value) : value)
  }
  return result
}

function observing(holder: JsonObject, generation: number): JsonObject {
  const observed = holder.observedGeneration
  if (typeof observed === 'number') return { ...holder, observedGeneration: generation }
  const isDigits = typeof observed === 'string' && /^\d+$/.test(observed)
  return isDigits ? { ...holder, observedGeneration: String(generation) } : holder
}

/** The object once its controller has seen the current generation. */
export function caughtUp(object: JsonObject): JsonObject {
  const generation = generationOf(object)
  const current = withMetadata(object, { generation })
  if (!isObject(object.status)) return current
  const status = observing(object.status, generation)
  if (!Array.isArray(status.conditions)) return withStatus(current, status)
  const conditions = status.conditions.map((entry) =>
    isObject(entry) ? observing(entry, generation) : entry,
  )
  return withStatus(current, { ...status, conditions })
}

const followsReplicas = /replicas|instances|pods|nodes|^(ready|available|current|updated|desired|size)$/i

/** A sample with 6 of 6 replicas ready becomes 2 of 2 in a cluster that runs 2. */
export function rescaled(status: Json | undefined, from?: number, to?: number): Json | undefined {
  if (!isObject(status) || !from || to === undefined) return status
  return Object.fromEntries(
    Object.entries(status).map(([key, value]) => [
      key,
      value === from && followsReplicas.test(key) ? to : value,
    ]),
  )
}

/** A settled member's object: the manifest, and whatever else the observed sample has. */
export const settled = (manifest: JsonObject, observed: JsonObject): JsonObject =>
  caughtUp(merged(observed, manifest))

export function inState(live: JsonObject, state: MemberState): JsonObject {
  if (state === 'just-created') return withMetadata(withStatus(live, undefined), { generation: 1 })
  if (state === 'behind') return withMetadata(live, { generation: generationOf(live) + 1 })
  return live
}

/** An update leaves the status, and the metadata that the API server owns, as they were. */
export const afterUpdate = (live: JsonObject, update: JsonObject): JsonObject =>
  withMetadata(withStatus(update, live.status), { ...mapAt(live, 'metadata'), ...mapAt(update, 'metadata') })
