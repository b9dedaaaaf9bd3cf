import { targetOf } from '../../karmada/target.ts'
import {
  formatPath,
  getIn,
  isObject,
  isSameJson,
  type Json,
  type JsonObject,
  type Path,
  textAt,
} from '../../kube/json.ts'
import {
  annotationsOf,
  generationOf,
  mapAt,
  nameOf,
  namespaceOf,
  only,
  patched,
  withMetadata,
  without,
  withStatus,
} from '../../kube/objects.ts'
import type { Schema } from '../../kube/schema.ts'
import { type BuiltInKind, builtInKind } from '../../resource/built-in/kinds.ts'
import type { Denial } from './state.ts'

/** A CRD's pruning, defaults and validation. */
export interface KindSchema {
  root: Schema
  hasStatus: boolean
  namespaced: boolean
  /** The rules that could not be evaluated so far. */
  gaps: ReadonlySet<string>
  admit(request: { object: JsonObject; old?: JsonObject; toStatus?: boolean }): {
    stored?: JsonObject
    denials: Denial[]
  }
}

/** A write that changes nothing gives the old object itself. */
export type Write = { object: JsonObject; denial?: undefined } | { object?: undefined; denial: Denial }

const assignedByServer = ['uid', 'creationTimestamp', 'generation', 'resourceVersion']
const denied = (path: Path, detail: string): Denial => ({ message: `${formatPath(path)}: ${detail}`, path })

/** Stores objects of one kind, on the control plane and on every member. */
export class ApiServer {
  readonly hasStatus: boolean
  /** What the CRD already had against the template. A sample may be a sketch, and no script is to blame for that. */
  readonly faults: Denial[]
  readonly #schema?: KindSchema
  readonly #native?: BuiltInKind
  readonly #createdAt: string

  constructor(template: JsonObject, schema: KindSchema | undefined, now: number) {
    this.#schema = schema
    this.#native = builtInKind(targetOf(template))
    this.#createdAt = new Date(now).toISOString().replace(/\.\d+/, '')
    this.hasStatus = this.#native ? this.#native.status !== undefined : (schema?.hasStatus ?? true)
    this.faults = schema?.admit({ object: template }).denials ?? []
  }

  create(sent: JsonObject): Write {
    const malformed = nameOf(sent) ? metadataDenial(sent) : denied(['metadata', 'name'], 'Required value')
    if (malformed) return { denial: malformed }
    const write = this.#admit(this.hasStatus ? withStatus(sent, undefined) : sent)
    if (write.denial) return write
    const object = this.#native ? withStatus(write.object, this.#native.status) : write.object
    const generation: JsonObject = this.#native && !this.#native.generation ? {} : { generation: 1 }
    const assigned = { uid: 'uid', creationTimestamp: this.#createdAt, resourceVersion: '1', ...generation }
    return { object: withAssigned(this.#completed(object), assigned) }
  }

  update(old: JsonObject, sent: JsonObject): Write {
    const denial = this.#identityDenial(old, sent) ?? metadataDenial(sent) ?? this.#immutableDenial(old, sent)
    if (denial) return { denial }
    const write = this.#admit(this.hasStatus || this.#native ? withStatus(sent, old.status) : sent, old)
    return write.denial ? write : { object: this.#succeeding(old, this.#completed(write.object, old)) }
  }

  /** A write to the status subresource, which takes nothing else from the object. */
  updateStatus(old: JsonObject, sent: JsonObject): Write {
    if (!this.hasStatus && nameOf(sent)) {
      const message = `${old.kind} "${nameOf(old)}" not found: the kind has no status subresource`
      return { denial: { message, path: [] } }
    }
    const status = this.#typed(sent.status)
    const denial = this.#identityDenial(old, sent) ?? this.#countDenial(status)
    if (denial) return { denial }
    const write = this.#admit(withStatus(old, status), old, true)
    return write.denial ? write : { object: this.#succeeding(old, write.object) }
  }

  /** A status from the member's own controller, which writes it wherever the kind keeps it. */
  report(old: JsonObject, status: Json | undefined): Write {
    const sent = withStatus(old, status)
    return this.hasStatus ? this.updateStatus(old, sent) : this.update(old, sent)
  }

  #admit(object: JsonObject, old?: JsonObject, toStatus?: boolean): Write {
    const { stored = object, denials = [] } = this.#schema?.admit({ object, old, toStatus }) ?? {}
    const denial = denials.find(({ path }) => !this.faults.some((fault) => isSameJson(fault.path, path)))
    return denial ? { denial } : { object: stored }
  }

  #succeeding(old: JsonObject, next: JsonObject): JsonObject {
    const object = withAssigned(next, only(mapAt(old, 'metadata'), assignedByServer))
    if (isSameJson(old, object)) return old
    const apart = this.hasStatus ? ['metadata', 'status'] : ['metadata']
    const isEdited =
      !isSameJson(without(old, apart), without(object, apart)) ||
      (this.#native?.generation === 'spec and annotations' &&
        !isSameJson(annotationsOf(old), annotationsOf(object)))
    return withMetadata(object, {
      resourceVersion: String(Number(textAt(old, 'metadata', 'resourceVersion')) + 1),
      ...(isEdited && 'generation' in mapAt(old, 'metadata') && { generation: generationOf(old) + 1 }),
    })
  }

  #identityDenial(old: JsonObject, sent: JsonObject): Denial | undefined {
    if (!nameOf(sent)) return { message: 'name is required', path: ['metadata', 'name'] }
    const identity = [['apiVersion'], ['kind'], ['metadata', 'name']]
    if (namespaceOf(sent) && namespaceOf(old)) identity.push(['metadata', 'namespace'])
    const changed = identity.find((path) => getIn(sent, path) !== getIn(old, path))
    if (changed) return denied(changed, `Invalid value: must be "${textAt(old, ...changed)}"`)
    // Kubernetes' own kinds accept an update that names no version.
    if (this.#native || textAt(sent, 'metadata', 'resourceVersion')) return undefined
    return denied(['metadata', 'resourceVersion'], 'Invalid value: 0: must be specified for an update')
  }

  #immutableDenial(old: JsonObject, sent: JsonObject): Denial | undefined {
    const [before, after] = [mapAt(old, 'spec'), mapAt(sent, 'spec')]
    const mayChange = (field: string): boolean =>
      (field === 'completions' &&
        after.completionMode === 'Indexed' &&
        after.completions === after.parallelism) ||
      (field === 'template' && before.suspend === true)
    const field = this.#native?.immutable?.find(
      (name) => !mayChange(name) && !isSameJson(before[name], after[name]),
    )
    return field ? denied(['spec', field], 'Invalid value: field is immutable') : undefined
  }

  #countDenial(status: Json | undefined): Denial | undefined {
    const count = (name: string): number => Number(getIn(status, [name]) ?? 0)
    const [part, whole] = this.#native?.atMost?.find(([a, b]) => count(a) > count(b)) ?? []
    if (!part) return undefined
    return denied(['status', part], `Invalid value: ${count(part)}: cannot be greater than status.${whole}`)
  }

  /** A status that has passed through its Go type has no unknown fields and few zeros. */
  #typed(status: Json | undefined): Json | undefined {
    if (!this.#native) return status
    const { status: always, optional } = this.#native
    if (!always) return undefined
    const isKept = ([key, value]: [string, Json]): boolean =>
      (Array.isArray(value) ? value.length > 0 : Boolean(value) || (value === 0 && pointers.includes(key))) &&
      (optional === undefined || key in always || optional.split(' ').includes(key))
    return { ...always, ...Object.fromEntries(Object.entries(mapAt(status)).filter(isKept)) }
  }

  #completed(object: JsonObject, old?: JsonObject): JsonObject {
    const patch = this.#native?.adds?.(object, old)
    return patch ? patched(object, patch) : object
  }
}

/** Counts that Go holds by pointer, so that a zero is printed. */
const pointers = ['ready', 'terminating', 'collisionCount']

/** Metadata as the server keeps it: its own fields set, and empty maps and lists left out. */
function withAssigned(object: JsonObject, assigned: JsonObject): JsonObject {
  const own = Object.entries(without(mapAt(object, 'metadata'), assignedByServer)).filter(
    ([, value]) => typeof value !== 'object' || Object.keys(value ?? {}).length > 0,
  )
  return { ...object, metadata: { ...Object.fromEntries(own), ...assigned } }
}

function metadataDenial(object: JsonObject): Denial | undefined {
  for (const map of ['labels', 'annotations']) {
    const values = getIn(object, ['metadata', map])
    const [key] = (isObject(values) && Object.entries(values).find(([, v]) => typeof v !== 'string')) || []
    if (key !== undefined) return denied(['metadata', map, key], 'Invalid value: must be a string')
  }
  return undefined
}
