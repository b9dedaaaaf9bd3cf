import type { StatusItem } from '../../karmada/types.ts'
import type { Json, JsonObject } from '../../kube/json.ts'
import { annotationsOf, labelsOf } from '../../kube/objects.ts'
import { MANAGED, WORK_NAME } from '../../policy/manifest.ts'
import { listedAsCode } from '../../text/words.ts'
import { failureSign, type Sign } from '../cause.ts'
import { aggregate, itemsOf, reflect } from '../control-plane/controllers.ts'
import { type FleetCall, objectIn, type Work } from '../control-plane/state.ts'
import { differences } from '../difference.ts'
import { showValue } from '../words.ts'
import { type Replay, WAITS_FOR_AN_EVENT } from './replay.ts'
import type { StoredState } from './stored-state.ts'

/** No status and an empty one look alike once they are stored. */
const asStatus = (status: Json | undefined): JsonObject => ({ status: status ?? {} })

function replayMember(replay: Replay, cluster: string, live: JsonObject): Work['reflected'] {
  const { calls, reflected } = reflect(replay.controllers, live)
  const { InterpretStatus: status, InterpretHealth: health } = calls
  const stored = replay.stored.works.get(cluster)?.reflected
  replay.keep(status, cluster)
  replay.keep(health, cluster)
  if (!reflected || !status || !health) {
    const effect =
      stored &&
      `The control plane keeps what it last had: for ${cluster}, ${stored.health} with the status ${showValue(stored.status)}, while the member has ${showValue(live.status)}.`
    replay.signs.push(...failureSign(status, cluster).map((sign) => (effect ? { ...sign, effect } : sign)))
    return undefined
  }
  const hasFailed = !stored || stored.health === 'Unknown'
  replay.signs.push(
    ...failureSign(health, cluster).map((sign): Sign => (hasFailed ? sign : { ...sign, kind: 'would-fail' })),
  )
  if (!stored) return reflected

  const isTracked = !labelsOf(live)[MANAGED] || WORK_NAME in { ...labelsOf(live), ...annotationsOf(live) }
  const effect = isTracked
    ? WAITS_FOR_AN_EVENT
    : `The member’s object has lost the annotation \`${WORK_NAME}\`, so Karmada no longer hears of it. A Retain that replaces the annotations does that.`
  const found = differences(asStatus(stored.status), asStatus(reflected.status))
  const where = `the Work of ${cluster}`
  replay.stale(
    status,
    cluster,
    where,
    replay.steady(status, found, ({ results }) => asStatus(results?.status)),
    effect,
  )
  replay.stale(
    health,
    cluster,
    where,
    differences({ health: stored.health }, { health: reflected.health }),
    effect,
  )
  return reflected
}

/** The clusters whose item makes the script fail in the same way by itself, unless every one does. */
function culprits({ controllers }: Replay, { args, error }: FleetCall): string[] {
  const { items = [] } = args
  const fails = (item: StatusItem): boolean =>
    controllers.caller.call('AggregateStatus', { ...args, items: [item] }).error?.message === error?.message
  const found = error && !error.timedOut ? items.filter(fails) : []
  return found.length < items.length || items.length === 1 ? found.map(({ clusterName }) => clusterName) : []
}

function replayAggregation(replay: Replay, items: StatusItem[], isComparable: boolean): void {
  const { template } = replay.stored
  const { call: made, template: written } = aggregate(replay.controllers, template, items)
  // A stand-in for the template cannot be written.
  const call = replay.evidence.template ? made : { ...made, denial: undefined }
  replay.keep(call)
  const [failure] = failureSign(call)
  if (failure) {
    const effect = replay.evidence.template
      ? `The template keeps the last status that could be aggregated: ${showValue(template.status)}.`
      : failure.effect
    const clusters = culprits(replay, call)
    replay.signs.push(
      ...(clusters.length > 0 ? clusters : [undefined]).map((cluster) => ({ ...failure, cluster, effect })),
    )
    return
  }
  if (call.source === 'default')
    replay.notes.add('There is no AggregateStatus, so the template’s status is never written.')
  if (!isComparable || !call.results) return

  const statusIn = (each: FleetCall): JsonObject => asStatus(objectIn(each)?.status)
  const lost = differences(asStatus(written.status), statusIn(call)).filter(
    ({ before, after }) => before === undefined && after,
  )
  if (lost.length > 0 && call.runs.length > 0) {
    const says = `${listedAsCode(
      lost.map(({ path }) => path.join('.')),
      3,
    )} is not in its schema.`
    const range = replay.placeOf('AggregateStatus', lost[0]?.path ?? [])
    replay.signs.push({ kind: 'pruned', call, says, range, differences: lost })
  }
  const found = replay.steady(
    call,
    differences(asStatus(template.status), asStatus(written.status)),
    statusIn,
  )
  const effect = `${WAITS_FOR_AN_EVENT} A CRD may also prune or refuse the status.`
  replay.stale(call, undefined, 'the template', found, effect)
}

/** From the members' objects to the template's status. */
export function replayUpward(replay: Replay): void {
  const { members, template, binding } = replay.evidence
  const reflections = [...members].map(([cluster, live]): [string, Omit<Work, 'manifest'>] => [
    cluster,
    { applied: true, reflected: replayMember(replay, cluster, live) },
  ])
  const items = replay.stored.items ?? (members.size > 0 ? itemsOf(reflections) : undefined)
  // Only the binding is sure to list every cluster.
  if (items) replayAggregation(replay, items, Boolean(template && binding))
}

/** What the control plane stores once it has called the scripts again: Karmada retries a call that failed. */
export function recover({ controllers, evidence, stored }: Replay): Pick<StoredState, 'template' | 'works'> {
  const works = new Map(stored.works)
  for (const [cluster, live] of evidence.members) {
    const { reflected } = reflect(controllers, live)
    if (reflected) works.set(cluster, { applied: true, ...works.get(cluster), reflected })
  }
  return { works, template: aggregate(controllers, stored.template, itemsOf([...works])).template }
}
