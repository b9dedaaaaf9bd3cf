import type { Context } from '../../karmada/context.ts'
import { targetOf } from '../../karmada/target.ts'
import { getIn, isObject, type Json, type JsonObject } from '../../kube/json.ts'
import { nativeScope } from '../../kube/native-kinds.ts'
import {
  generationOf,
  mapAt,
  nameOf,
  namespaceOf,
  patchAt,
  patched,
  withMetadata,
  without,
} from '../../kube/objects.ts'
import { withoutBookkeeping, withoutServerState } from '../../policy/manifest.ts'
import { Field } from '../../resource/field.ts'
import { failingMembers, inProportion, observing } from '../../resource/members.ts'
import { Caller, type CallerOptions } from '../control-plane/caller.ts'
import { type Installation, type Loaded, loadControllers } from '../control-plane/load.ts'
import { objectIn } from '../control-plane/state.ts'
import { differences } from '../difference.ts'

const MAX_TRIED_FIELDS = 5
/** An endless GetReplicas already costs the story its second. */
const MAX_PROBE_STEPS = 200_000

/** The template, and what a member cluster made of it. Either stands in for the other. */
export type SampleObjects =
  { desired: JsonObject; observed?: JsonObject } | { desired?: JsonObject; observed: JsonObject }

export function samplesIn({ calls, objects }: Pick<Context, 'calls' | 'objects'>): SampleObjects | undefined {
  const given = calls.map(({ args }) => args)
  const desired = given.find((args) => args.desired)?.desired
  const live = [...objects, ...given.flatMap(({ observed }) => (observed ? [observed] : []))]
  const observed = live.find(({ status }) => status) ?? live[0]
  return observed ? { desired, observed } : desired && { desired }
}

/** A control plane's setup, and the samples from which a story's steps are generated. */
export class Stage {
  readonly loaded: Loaded
  readonly template: JsonObject
  readonly #observed: JsonObject
  /** Has a Lua state of its own, so that generating a step leaves no trace in the story. */
  readonly #probe: Caller
  readonly #counts = new WeakMap<JsonObject, number | undefined>()
  #countField?: { path: string[] | undefined }

  static async load(
    installation: Installation,
    samples: SampleObjects,
    options: CallerOptions,
  ): Promise<Stage> {
    const { desired = samples.observed ?? {}, observed = desired } = samples
    const sample = withoutBookkeeping(withoutServerState(desired))
    const template = withMetadata(sample, { name: nameOf(sample) || 'example' })
    const loaded = await loadControllers(installation, template, options)
    const isNamespaced = loaded.schema?.namespaced ?? nativeScope(targetOf(template)) === 'namespaced'
    const placed =
      isNamespaced && !namespaceOf(template) ? withMetadata(template, { namespace: 'default' }) : template
    // The observed sample may be a sketch that lacks the pod template.
    return new Stage(loaded, placed, patched(desired, observed), options)
  }

  private constructor(loaded: Loaded, template: JsonObject, observed: JsonObject, options: CallerOptions) {
    this.loaded = loaded
    this.template = template
    this.#observed = observed
    this.#probe = new Caller(loaded.controllers.caller.chain, {
      ...options,
      release: loaded.controllers.release,
      maxSteps: MAX_PROBE_STEPS,
    })
  }

  get hasStatus(): boolean {
    return isObject(this.#observed.status)
  }

  /** What GetReplicas makes of an object. */
  replicasOf(object: JsonObject): number | undefined {
    if (!this.#counts.has(object)) {
      const { source, results } = this.#probe.call('InterpretReplica', { desired: object })
      this.#counts.set(object, source === 'default' ? undefined : numberIn(results?.replica))
    }
    return this.#counts.get(object)
  }

  /** Reading the field spares a call for every member of a large fleet. */
  #countOf(object: JsonObject): number | undefined {
    const path = this.#countPath()
    return (path && numberIn(getIn(object, path))) ?? this.replicasOf(object)
  }

  #countPath(): string[] | undefined {
    this.#countField ??= { path: this.#findCountPath(this.template) }
    return this.#countField.path
  }

  /** The observed sample's status, for this member's count and generation. */
  statusFor(live: JsonObject): JsonObject {
    const status = inProportion(
      mapAt(this.#observed, 'status'),
      this.#countOf(this.#observed),
      this.#countOf(live),
    )
    return observing(status, generationOf(live))
  }

  /** Several, in case the CRD does not know the phase. */
  failingStatusesFor(live: JsonObject): JsonObject[] {
    const member = { ...live, status: this.statusFor(live) }
    const root = new Field({ schema: this.loaded.schema?.root, seen: [member], live: [member] })
    return failingMembers(member, root).map((each) => mapAt(each, 'status'))
  }

  /** The field that holds the count: one that GetReplicas follows, or else the one that ReviseReplica writes. */
  #findCountPath(object: JsonObject): string[] | undefined {
    const count = this.replicasOf(object)
    if (count === undefined) return fieldsOf(object).find(({ path }) => path.join() === 'spec,replicas')?.path
    const moves = (path: string[]): boolean =>
      this.replicasOf(patched(object, patchAt(path, count + 1))) === count + 1
    const equal = fieldsOf(object).filter(({ value }) => value === count)
    const read = equal.slice(0, MAX_TRIED_FIELDS).find(({ path }) => moves(path))
    if (read) return read.path
    const revised = objectIn(this.#probe.call('ReviseReplica', { desired: object, replicas: count + 1 }))
    return differences(object, revised ?? object).find(({ after }) => after === count + 1)?.path
  }

  /** Adds replicas, or failing that changes some other field of the spec, or a label. */
  scaling(object: JsonObject, more: number): JsonObject {
    const path = this.#countPath()
    if (path) return patchAt(path, (this.#countOf(object) ?? 0) + more)
    const fields = fieldsOf(object)
    const field =
      fields.find(({ value }) => typeof value === 'number') ??
      fields.find(({ value }) => typeof value === 'string')
    if (!field) return { metadata: { labels: { edited: String(generationOf(object)) } } }
    return patchAt(field.path, typeof field.value === 'number' ? field.value + 1 : `${field.value}-2`)
  }

  /** What the observed sample has beyond the template, or else one more replica, as an autoscaler would add. */
  memberEdit(live: JsonObject): JsonObject {
    const countPath = this.#countPath()?.join()
    const own = (object: JsonObject): JsonObject => without(object, ['metadata', 'status'])
    const added = differences(own(this.template), own(this.#observed)).filter(
      ({ path, after }) => after !== undefined && path.join() !== countPath,
    )
    if (added.length === 0) return this.scaling(live, 1)
    return added.reduce((patch, { path, after }) => patched(patch, patchAt(path, after ?? null)), {})
  }
}

const numberIn = (value: Json | undefined): number | undefined =>
  typeof value === 'number' ? value : undefined

/** The spec's values, outside lists, which a merge patch cannot reach into. */
function fieldsOf(object: JsonObject, path = ['spec']): { path: string[]; value: Json | undefined }[] {
  const value = getIn(object, path)
  return isObject(value)
    ? Object.keys(value).flatMap((key) => fieldsOf(object, [...path, key]))
    : [{ path, value }]
}
