import { getIn, isObject, type Json, type JsonObject } from '../../kube/json.ts'
import { failureSign, notAppliedSign } from '../cause.ts'
import { detect, execute, revise } from '../control-plane/controllers.ts'
import { unknownKind } from '../control-plane/dependencies.ts'
import { manifestFor, pruned, TEMPLATE_GENERATION } from '../control-plane/manifest.ts'
import { type FleetCall, objectIn } from '../control-plane/state.ts'
import { type Difference, differences, isSame } from '../difference.ts'
import { annotationsOf, listAt, mapAt, namespaceOf, patchAt, patched, without } from '../objects.ts'
import { listed, showValue } from '../words.ts'
import { type Replay, WAITS_FOR_AN_EVENT } from './replay.ts'

const content = (object: JsonObject | undefined): JsonObject => without(object ?? {}, ['metadata', 'status'])

/** Whether the binding could be written. */
function replayBinding(replay: Replay, template: JsonObject): boolean {
  const { call, workload } = detect(replay.controllers, template)
  replay.keep(call)
  replay.signs.push(...failureSign(call))
  const { binding } = replay.stored
  if (!workload || !binding) return workload !== undefined
  // Under a feature gate that the objects do not show, Karmada adds these two.
  const comparable = ({ replicas, replicaRequirements, components }: typeof workload): JsonObject => ({
    replicas,
    replicaRequirements: without(replicaRequirements ?? {}, ['namespace', 'priorityClassName']),
    components,
  })
  replay.stale(
    call,
    undefined,
    'the binding',
    differences(comparable(binding), comparable(workload)),
    WAITS_FOR_AN_EVENT,
  )
  return true
}

function replayDependencies(replay: Replay, template: JsonObject): void {
  if (mapAt(replay.evidence.binding, 'spec').propagateDeps !== true) return
  if (!namespaceOf(template)) {
    replay.notes.add('Karmada follows no dependencies of a cluster-scoped template.')
    return
  }
  const answer = replay.controllers.caller.call('InterpretDependency', { desired: template })
  const call = { ...answer, denial: unknownKind(listAt(answer.results, 'dependencies'), undefined) }
  replay.keep(call)
  replay.signs.push(...failureSign(call))
}

/** Gives each cluster's manifest as it would be written now. */
function replayWorks(
  replay: Replay,
  template: JsonObject,
  isBindingCurrent: boolean,
): Map<string, JsonObject> {
  const { binding, works } = replay.stored
  const manifests = new Map<string, JsonObject>()
  if (!binding) return manifests
  const revisions = revise(replay.controllers, template, binding)
  for (const [index, { name, replicas }] of binding.clusters.entries()) {
    const { call, object } = revisions[index] ?? {}
    replay.keep(call, name)
    replay.signs.push(...failureSign(call, name))
    if (!object || (call && !call.results)) continue
    manifests.set(name, manifestFor(object, { cluster: name, withGeneration: true }))
    if (!call || !isBindingCurrent) continue

    const written = differences(template, object)
    const zeroed = binding.components && written.find(({ after }) => after === 0)
    const runs = binding.components ? replicas : (replay.replicasOf(object) ?? replicas)
    if (zeroed || runs !== replicas) {
      const says = zeroed
        ? `with components every cluster is assigned 0, so it sets \`${zeroed.path.join('.')}\` to 0.`
        : `${name} is assigned ${replicas}, and its manifest has ${runs}.`
      const effect =
        call.source === 'default'
          ? 'There is no ReviseReplica, so each cluster runs the whole count.'
          : undefined
      const range = replay.placeOf('ReviseReplica', (zeroed || written[0])?.path ?? [])
      replay.signs.push({ kind: 'wrong-count', call, cluster: name, says, effect, range })
    }
    const { manifest, isOverridden } = works.get(name) ?? {}
    if (isOverridden)
      replay.notes.add('Override policies changed the Works, so these were not compared with the template.')
    else if (manifest) {
      const found = differences(content(manifest), content(pruned(object)))
      replay.stale(call, name, `the Work of ${name}`, found, WAITS_FOR_AN_EVENT)
    }
  }
  return manifests
}

const imagesIn = (value: Json | undefined, key?: string): Json[] =>
  typeof value === 'object'
    ? Object.entries(value ?? {}).flatMap(([name, inner]) => imagesIn(inner, name))
    : key === 'image' && value !== undefined
      ? [value]
      : []

/** Retain runs last, so a value that it takes from the member can never be changed from the template. */
function replayRetained(replay: Replay, call: FleetCall, cluster: string): void {
  const { desired = {} } = call.args
  const retained = objectIn(call) ?? desired
  const overruled = differences(content(desired), content(retained)).filter(
    ({ before }) => before !== undefined,
  )
  const [wanted, kept] =
    overruled.length > 0 ? [desired, retained].map((each) => replay.replicasOf(each)) : []
  const isCount = ({ path, before, after }: Difference): boolean =>
    wanted === kept ? path.join() === 'spec,replicas' : before === wanted && after === kept
  const losesImage = ({ before, after, path }: Difference): boolean =>
    imagesIn(before, path.at(-1)).some((image) => !imagesIn(after, path.at(-1)).includes(image))
  const isFrozen =
    annotationsOf(desired)[TEMPLATE_GENERATION] !== annotationsOf(retained)[TEMPLATE_GENERATION]
  const pinned =
    overruled.find(isCount) ??
    overruled.find(losesImage) ??
    (isFrozen || wanted !== kept ? overruled[0] : undefined)
  if (pinned && call.runs.length > 0) {
    const { path, before = null, after } = pinned
    replay.signs.push({
      kind: 'undone',
      call,
      cluster,
      says: `the Work of ${cluster} asks for \`${path.join('.')}\` ${showValue(before)}, and the member’s ${showValue(after)} is kept.`,
      effect:
        'No script fails, but that change to the template never arrives. Keep the member’s value only for objects that opt in.',
      range: replay.placeOf('Retain', path),
      differences: [{ path, before: after, after: before }],
      expected: { retained: patched(retained, patchAt(path, before)) },
    })
  } else if (overruled.length > 0) {
    const fields = listed(overruled.map(({ path }) => `\`${path.join('.')}\``))
    replay.notes.add(`Retain keeps the member’s ${fields}, so the template’s value does not arrive.`)
  }
}

/** A member's API server and webhooks may add to what was sent. */
function isWithin(sent: Json | undefined, live: Json | undefined): boolean {
  if (Array.isArray(sent))
    return Array.isArray(live) && sent.every((entry) => live.some((other) => isWithin(entry, other)))
  if (isObject(sent)) return Object.entries(sent).every(([key, value]) => isWithin(value, getIn(live, [key])))
  return sent === undefined || sent === null || isSame(sent, live)
}

function replayMember(replay: Replay, cluster: string, manifest: JsonObject | undefined): void {
  const live = replay.evidence.members.get(cluster)
  const work = replay.stored.works.get(cluster)
  const { call: made } = manifest && live ? execute(replay.controllers, manifest, live) : {}
  // A Work that is applied shows that the member takes the object.
  const call = made && work?.applied ? { ...made, memberDenial: undefined } : made
  replay.keep(call, cluster)
  const failures = failureSign(call, cluster)
  replay.signs.push(
    ...failures.map((sign) => (work?.applied ? { ...sign, kind: 'would-fail' as const } : sign)),
  )
  if (failures.length > 0) return
  if (work && !work.applied) replay.signs.push(notAppliedSign(cluster, work.appliedMessage))
  if (!call?.results) return
  replayRetained(replay, call, cluster)
  if (!work?.applied || !work.manifest) return
  const found = differences(content(live), content(objectIn(call))).filter(
    ({ before, after }) => !isWithin(after, before),
  )
  replay.stale(call, cluster, `the object in ${cluster}`, found, WAITS_FOR_AN_EVENT)
}

/** From the template to the members' objects. */
export function replayDownward(replay: Replay): void {
  const { template, members } = replay.evidence
  const manifests = template && replayWorks(replay, template, replayBinding(replay, template))
  for (const cluster of new Set([...replay.stored.works.keys(), ...members.keys()])) {
    replayMember(replay, cluster, replay.stored.works.get(cluster)?.manifest ?? manifests?.get(cluster))
  }
  if (template) replayDependencies(replay, template)
}
