import { type Operation, operations } from '../karmada/operations.ts'
import type { Args } from '../karmada/types.ts'
import type { Json, JsonObject } from '../kube/json.ts'
import { objectIn } from './binding.ts'
import { type Cluster, type Propagation, sortOf } from './cluster.ts'
import { type Difference, differences } from './difference.ts'
import type { FleetFinding, Round } from './fleet.ts'
import { afterUpdate, settled } from './live.ts'
import { desiredForRetain, manifestFor, withStatus } from './manifest.ts'
import { placeWriting } from './script-keys.ts'
import type { Caller, Step } from './steps.ts'
import { findUnreflected } from './unreflected.ts'

const HOUR_MS = 3_600_000

function finding(
  caller: Caller,
  id: string,
  operation: Operation,
  path: string[],
  message: string,
): FleetFinding {
  const range = placeWriting(caller.scripts[operation] ?? '', operation, path)
  return { id, severity: 'warning', operation, message, range }
}

/** With one cluster, a ReviseReplica that does nothing looks right, so a count that differs is tried too. */
function findReplicaMismatch(propagation: Propagation, { clusters, binding }: Round): FleetFinding[] {
  const counts = new Set([...clusters.map(({ replicas }) => replicas), binding.replicas + 1])
  for (const count of counts) {
    const { step, object, replicas } = propagation.revise(count)
    if (count <= 0 || step.outcome !== 'ran' || replicas === undefined || replicas === count) continue
    const written = differences(propagation.template, object)[0]?.path ?? []
    const cause = written.length > 0 ? `It changed \`${written.join('.')}\`.` : 'It changed nothing.'
    const message = `After ReviseReplica with ${count}, GetReplicas gives ${replicas}, so a cluster would not run what it was assigned. ${cause}`
    return [finding(propagation.caller, 'replicas-mismatch', 'ReviseReplica', written, message)]
  }
  return []
}

/** Settled members already run their count, so this also rescales one, where the fault would show. */
function findUndoneRevision(propagation: Propagation, { clusters }: Round): FleetFinding[] {
  const { caller } = propagation
  const updated = clusters.filter(({ steps }) => steps.Retain.outcome === 'ran' && steps.ReviseReplica.run)
  const [first] = updated
  if (!first?.live) return []
  const retains = distinct(updated).map(({ steps }) => steps.Retain)
  const [before, after] = [propagation.revise(first.replicas), propagation.revise(first.replicas + 1)]
  if (before.object && after.object) {
    const observed = settled(manifestFor(before.object, first.member.name), first.live)
    const desired = desiredForRetain(manifestFor(after.object, first.member.name), observed)
    retains.push(caller.call('Retain', { desired, observed }))
  }
  for (const step of retains) {
    const [desired, retained] = [step.args?.desired, objectIn(step)]
    const [wanted, kept] = [propagation.replicasOf(desired), propagation.replicasOf(retained)]
    if (wanted === undefined || kept === undefined || wanted === kept) continue
    const changes = differences(desired, retained)
    const { path = [] } = changes.find((change) => change.before === wanted) ?? changes[0] ?? {}
    const message = `Retain undoes ReviseReplica: the manifest asks for ${wanted} replicas, and the object that Retain returns has ${kept}. Scaling would never reach the cluster.`
    return [finding(caller, 'retain-undoes-revision', 'Retain', path, message)]
  }
  return []
}

/** Clusters that differ only in their names, or in counts above 1, would show the same faults. */
function distinct(clusters: Cluster[]): Cluster[] {
  const keyOf = ({ member, replicas }: Cluster): string => sortOf({ member, replicas: Math.min(replicas, 2) })
  return [...new Map(clusters.map((cluster) => [keyOf(cluster), cluster])).values()]
}

const isScalar = (value: Json | undefined): boolean => typeof value !== 'object'
const show = (value: Json | undefined): string => (value === undefined ? 'nil' : JSON.stringify(value))

function describeChange({ path, before, after }: Difference): string {
  const subject = path.length > 0 ? `\`${path.join('.')}\`` : 'its answer'
  return isScalar(before) && isScalar(after) ? `${subject} from ${show(before)} to ${show(after)}` : subject
}

/** Feeds each result back an hour later, with nothing else changed, as the next sync would. */
function findUnsettled({ caller }: Propagation, round: Round): FleetFinding[] {
  const findings = new Map<Operation, FleetFinding>()
  const resultOf = (operation: Operation, { run }: Step): Json | undefined => {
    const [result] = Object.values(run?.results ?? {})
    return operation === 'AggregateStatus' ? { status: (result as JsonObject).status ?? null } : result
  }
  const repeat = (operation: Operation, first: Step, args: Args): void => {
    if (first.outcome !== 'ran' || findings.has(operation)) return
    const second = caller.call(operation, args, { now: caller.now + HOUR_MS })
    if (caller.stoppedEarly) return
    const [change] = second.run?.error
      ? []
      : differences(resultOf(operation, first), resultOf(operation, second))
    const effect = change
      ? `changes ${describeChange(change)}`
      : second.run?.error && `fails: ${second.run.error.message}`
    if (!effect) return
    const message = `In a second round, with nothing new from the clusters, ${operations[operation].luaFunction} ${effect}.`
    findings.set(operation, finding(caller, 'second-round-differs', operation, change?.path ?? [], message))
  }

  for (const { steps, manifest, live } of distinct(round.clusters)) {
    if (!manifest || !live) continue
    const observed = afterUpdate(live, objectIn(steps.Retain) ?? live)
    repeat('Retain', steps.Retain, { desired: desiredForRetain(manifest, observed), observed })
    repeat('InterpretStatus', steps.InterpretStatus, { observed: live })
  }
  const desired = withStatus(round.template, round.status)
  repeat('AggregateStatus', round.aggregate, { ...round.aggregate.args, desired })
  return [...findings.values()]
}

export const findAcrossOperations = (propagation: Propagation, round: Round): FleetFinding[] =>
  round.binding.written
    ? [
        ...findUnreflected(propagation.caller, round),
        ...findReplicaMismatch(propagation, round),
        ...findUndoneRevision(propagation, round),
        ...findUnsettled(propagation, round),
      ]
    : []
