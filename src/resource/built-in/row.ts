import type { JsonObject } from '../../kube/json.ts'

/** Merge patches for the typical object, each under a short name for what it makes of it. */
type Patches = Record<string, JsonObject>

/** What is known of one of Kubernetes' own kinds, which have no CRD to say it. */
export interface BuiltInKind {
  /** A healthy object in a member cluster, with all that Karmada's rules read. A row gives only its body. */
  typical?: JsonObject
  /** The fields that are required or defaulted, wherever their parent is there. Those of `status` are added. */
  alwaysSet?: string[]
  /** What the member cluster fills in once and for all, and Karmada's own Retain copies whole. */
  memberFields?: string[]

  // What the API server does.
  /** What raises `metadata.generation`. Absent: the kind has none. */
  generation?: 'spec' | 'spec and annotations'
  /** A new object's status: the fields that Go prints even when they are zero. Absent: the kind has none. */
  status?: JsonObject
  /** The status's other fields. Absent: any. */
  optional?: string
  /** Fields of the spec that an update may not change. */
  immutable?: string[]
  /** Pairs of counts in the status, of which the first may not exceed the second. */
  atMost?: [string, string][]
  /** The merge patch that the server applies to what it is sent. `old` is absent on creation. */
  adds?: (object: JsonObject, old?: JsonObject) => JsonObject | undefined

  // What Karmada's rules act on, and so a script that replaces them must too.
  /** Members that InterpretHealth must call unhealthy. */
  unhealthy?: Patches
  /** Templates that Retain must complete from the live object. */
  templates?: Patches
  /** Templates whose count is not simply the one written in them. */
  capped?: Patches
  /** Fleets whose status must reach the template, with one patch for each member. */
  members?: Record<string, JsonObject[]>
}

export const status = (fields: JsonObject): JsonObject => ({ status: fields })

export const twoMembers = (second: JsonObject): BuiltInKind['members'] => ({
  'two members': [{}, status(second)],
})

export const oneFailed = (failed: JsonObject): BuiltInKind['members'] => ({
  'two members, one of which failed': [{}, status(failed)],
})

export const asSent = (patch: JsonObject): Patches => ({ 'a template as Karmada sends it': patch })

export const labels = { app: 'web' }
