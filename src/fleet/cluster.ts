import { readObject } from '../karmada/inputs/object.ts'
import type { Member } from '../karmada/model.ts'
import { targetMismatch, targetOf } from '../karmada/target.ts'
import type { Run, StatusItem } from '../karmada/types.ts'
import type { Json, JsonObject } from '../kube/json.ts'
import { type Diagnostic, isError } from '../text/diagnostic.ts'
import { type Binding, noBinding, objectIn, replicasIn } from './binding.ts'
import { inState, merged, rescaled, settled } from './live.ts'
import { desiredForRetain, manifestFor, WORK_NAMESPACE, WORK_PREFIX, withStatus } from './manifest.ts'
import { type Caller, type Step, skipped } from './steps.ts'

type ClusterOperation = 'ReviseReplica' | 'Retain' | 'InterpretStatus' | 'InterpretHealth'

export interface Cluster {
  member: Member
  /** The count that the binding assigns to it. */
  replicas: number
  steps: Record<ClusterOperation, Step>
  manifest?: JsonObject
  /** Its object if it were healthy and the user had typed none: where editing starts. */
  derived?: JsonObject
  live?: JsonObject
  /** Why the typed live object cannot be used. */
  liveProblem?: Diagnostic
  /** Its entry in AggregateStatus's items. Absent: the cluster has no Work. */
  item?: StatusItem
}

export interface Revision {
  step: Step
  /** Absent when ReviseReplica failed. */
  object?: JsonObject
  /** What GetReplicas makes of that object. */
  replicas?: number
}

const skippedOnMember = (step: Step): Omit<Cluster['steps'], 'ReviseReplica'> => ({
  Retain: step,
  InterpretStatus: step,
  InterpretHealth: step,
})

function healthIn(step: Step): string {
  if (step.outcome === 'unset') return 'Healthy'
  if (step.outcome !== 'ran') return 'Unknown'
  return step.run.results?.healthy ? 'Healthy' : 'Unhealthy'
}

const unapplied = (clusterName: string, cause: string): StatusItem => ({
  clusterName,
  appliedMessage: `Failed to apply all manifests (0/1): ${cause}`,
  health: 'Unknown',
})

/** Clusters of one sort differ in their names alone. */
export const sortOf = ({ member, replicas }: Pick<Cluster, 'member' | 'replicas'>): string =>
  `${member.state} ${replicas} ${member.live}`

const dependsOnCluster = ({ reads = [], results, output }: Run): boolean =>
  reads.some(({ path }) => path.at(-1) === WORK_NAMESPACE) ||
  JSON.stringify([results, output]).includes(WORK_PREFIX)

/** Takes one template to member clusters, and their status back. */
export class Propagation {
  readonly caller: Caller
  readonly template: JsonObject
  readonly binding: Binding
  readonly #observed: JsonObject
  readonly #observedReplicas: number | undefined
  readonly #revisions = new Map<number, Revision>()
  readonly #observations = new Map<string, Step | undefined>()

  constructor(caller: Caller, template: JsonObject, binding: Binding, observed: JsonObject) {
    this.caller = caller
    this.template = template
    this.binding = binding
    this.#observed = observed
    // The observed sample may be a sketch that lacks the pod template.
    this.#observedReplicas = this.replicasOf(merged(template, observed))
  }

  replicasOf(object: JsonObject | undefined): number | undefined {
    if (!object || this.binding.steps.InterpretReplica.outcome !== 'ran') return undefined
    return replicasIn(this.caller.call('InterpretReplica', { desired: object }))
  }

  /** Clusters with the same count get the same arguments, so they share one call. */
  revise(replicas: number): Revision {
    const known = this.#revisions.get(replicas)
    if (known) return known
    const step =
      this.binding.isWorkload || !this.caller.scripts.ReviseReplica
        ? this.caller.call('ReviseReplica', { desired: this.template, replicas })
        : skipped('The binding has no replicas, requirements or components, so there is nothing to revise.')
    const object = step.run ? objectIn(step) : this.template
    const revision = { step, object, replicas: this.replicasOf(object) }
    this.#revisions.set(replicas, revision)
    return revision
  }

  reach(member: Member, replicas: number): Cluster {
    if (!this.binding.written) {
      return { member, replicas, steps: { ReviseReplica: noBinding, ...skippedOnMember(noBinding) } }
    }
    const revision = this.revise(replicas)
    const stopped = (reason: string): Cluster => ({
      member,
      replicas,
      steps: { ReviseReplica: revision.step, ...skippedOnMember(skipped(reason)) },
    })
    if (!revision.object) return stopped('ReviseReplica failed, so this cluster gets no Work.')

    const manifest = manifestFor(revision.object, member.name)
    const status = rescaled(this.#observed.status, this.#observedReplicas, revision.replicas)
    const derived = settled(manifest, withStatus(this.#observed, status))
    if (member.state === 'not-applied') {
      const item = unapplied(member.name, 'the member cluster refused the object')
      return { ...stopped('The Work is not applied, so the cluster has no object.'), manifest, derived, item }
    }
    const typed = readObject(member.live ?? '')
    const liveProblem =
      typed.diagnostics.find(isError) ??
      (typed.object && targetMismatch(targetOf(this.template), typed.object))
    if (liveProblem) return { ...stopped('The live object cannot be read.'), manifest, derived, liveProblem }

    const live = inState(typed.object ?? derived, member.state)
    const { steps, item } = this.#sync({ member, replicas }, manifest, live)
    return {
      member,
      replicas,
      steps: { ReviseReplica: revision.step, ...steps },
      manifest,
      derived,
      live,
      item,
    }
  }

  /** Clusters of one sort share a call, unless the script can tell them apart. */
  #observe(operation: 'InterpretStatus' | 'InterpretHealth', sort: string, observed: JsonObject): Step {
    const key = `${operation} ${sort}`
    const known = this.#observations.get(key)
    if (known?.run) return { ...known, args: { observed } }
    // Recording reads is slow, so it waits for a second cluster of the sort.
    const recordReads = this.#observations.has(key)
    const step = this.caller.call(operation, { observed }, { recordReads })
    this.#observations.set(key, recordReads && step.run && !dependsOnCluster(step.run) ? step : undefined)
    return step
  }

  #sync(
    cluster: Pick<Cluster, 'member' | 'replicas'>,
    manifest: JsonObject,
    live: JsonObject,
  ): { steps: Omit<Cluster['steps'], 'ReviseReplica'>; item: StatusItem } {
    const { name: clusterName, state } = cluster.member
    const retain =
      state === 'just-created'
        ? skipped('Retain is called to update an object, not to create it.')
        : this.caller.call('Retain', { desired: desiredForRetain(manifest, live), observed: live })
    const reflect = this.#observe('InterpretStatus', sortOf(cluster), live)
    const health =
      reflect.outcome === 'failed'
        ? skipped('ReflectStatus failed, so neither status nor health is recorded.')
        : this.#observe('InterpretHealth', sortOf(cluster), live)
    const steps = { Retain: retain, InterpretStatus: reflect, InterpretHealth: health }
    if (retain.run?.error) return { steps, item: unapplied(clusterName, retain.run.error.message) }

    const status: Json | undefined = reflect.run ? reflect.run.results?.status : live.status
    const reported = status === undefined || status === null ? {} : { status }
    return { steps, item: { clusterName, ...reported, applied: true, health: healthIn(health) } }
  }
}
