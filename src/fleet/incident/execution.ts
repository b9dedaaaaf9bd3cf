import { getIn, isObject, isSameJson, type Json, type JsonObject } from '../../kube/json.ts'
import { annotationsOf, labelsOf, only, patchAt, patched, withMetadata } from '../../kube/objects.ts'
import { MANAGED, TEMPLATE_GENERATION } from '../../policy/manifest.ts'
import { listedAsCode } from '../../text/words.ts'
import { failureSign, notAppliedSign } from '../cause.ts'
import { execute } from '../control-plane/controllers.ts'
import { type FleetCall, objectIn } from '../control-plane/state.ts'
import { type Difference, differences } from '../difference.ts'
import { showValue } from '../words.ts'
import { content, type Replay, WAITS_FOR_AN_EVENT } from './replay.ts'

const imagesIn = (value: Json | undefined, key?: string): Json[] =>
  typeof value === 'object'
    ? Object.entries(value ?? {}).flatMap(([name, inner]) => imagesIn(inner, name))
    : key === 'image' && value !== undefined
      ? [value]
      : []

/** Whether the member's value is kept only because of the object's own labels or annotations. */
function isOptIn({ controllers }: Replay, { args }: FleetCall, { path, before }: Difference): boolean {
  const unmarked = (object: JsonObject = {}): JsonObject =>
    withMetadata(object, {
      labels: only(labelsOf(object), [MANAGED]),
      annotations: only(annotationsOf(object), [TEMPLATE_GENERATION]),
    })
  const call = controllers.caller.call('Retain', {
    desired: unmarked(args.desired),
    observed: unmarked(args.observed),
  })
  return isSameJson(getIn(objectIn(call), path), before)
}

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
  if (pinned && call.runs.length > 0 && !isOptIn(replay, call, pinned)) {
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
    const fields = listedAsCode(
      overruled.map(({ path }) => path.join('.')),
      3,
    )
    replay.notes.add(`Retain keeps the member’s ${fields}, so the template’s value does not arrive.`)
  }
}

/** A member's API server and webhooks may add to what was sent. */
function isWithin(sent: Json | undefined, live: Json | undefined): boolean {
  if (Array.isArray(sent))
    return Array.isArray(live) && sent.every((entry) => live.some((other) => isWithin(entry, other)))
  if (isObject(sent)) return Object.entries(sent).every(([key, value]) => isWithin(value, getIn(live, [key])))
  return sent === undefined || sent === null || isSameJson(sent, live)
}

export function replayExecution(replay: Replay, cluster: string, manifest: JsonObject | undefined): void {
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
