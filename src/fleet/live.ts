import type { MemberState } from '../karmada/model.ts'
import { getIn, isObject, type Json, type JsonObject, setKey } from '../kube/json.ts'
import { generationOf, mapAt, withMetadata, withStatus } from './manifest.ts'

/** Maps are merged; anywhere else `over` wins. */
export function merged(under: JsonObject, over: JsonObject): JsonObject {
  const result = { ...under }
  for (const [key, value] of Object.entries(over)) {
    const old = getIn(under, [key])
    setKey(result, key, isObject(old) && isObject(value) ? merged(old, value) : value)
  }
  return result
}

/** Sets every `observedGeneration`, those of nested conditions too, in the form that it has. A hash stays. */
function observing(value: Json, generation: number, key?: string): Json {
  if (Array.isArray(value)) return value.map((entry) => observing(entry, generation))
  if (isObject(value)) {
    const entries = Object.entries(value).map(([name, inner]) => [name, observing(inner, generation, name)])
    return Object.fromEntries(entries)
  }
  if (key !== 'observedGeneration' || !/^\d+$/.test(String(value))) return value
  return typeof value === 'string' ? String(generation) : generation
}

/** The object once its controller has seen the current generation. */
export function caughtUp(object: JsonObject): JsonObject {
  const generation = generationOf(object)
  return withStatus(
    withMetadata(object, { generation }),
    object.status && observing(object.status, generation),
  )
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
