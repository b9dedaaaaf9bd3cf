import { readObject } from '../karmada/inputs/object.ts'
import type { Member, Samples, Scripts } from '../karmada/model.ts'
import type { Operation } from '../karmada/operations.ts'
import { compareBytes } from '../kube/go-text.ts'
import type { Json, JsonObject } from '../kube/json.ts'
import { type Diagnostic, describeDiagnostic, isError } from '../text/diagnostic.ts'
import { type Binding, buildBinding, noBinding, objectIn } from './binding.ts'
import { type Cluster, Propagation } from './cluster.ts'
import { findAcrossOperations } from './findings.ts'
import { generationOf, withMetadata, withStatus } from './manifest.ts'
import { MAX_MEMBERS, splitReplicas } from './members.ts'
import { Caller, type Step } from './steps.ts'

export interface FleetRequest {
  scripts: Scripts
  samples: Pick<Samples, 'desired' | 'observed'>
  members: Member[]
  /** Karmada's MultiplePodTemplatesScheduling feature gate. */
  componentGate?: boolean
}

/** One round of the control plane's work. */
export interface Round {
  template: JsonObject
  binding: Binding
  clusters: Cluster[]
  aggregate: Step
  /** The template's status afterwards. */
  status: Json | undefined
}

/** `range` is in the script of `operation`. */
export type FleetFinding = Diagnostic & { operation: Operation }

export interface Fleet extends Round {
  findings: FleetFinding[]
  /** Some calls were answered without being run, because a script was endless or slow. */
  stoppedEarly: boolean
}

type Objects = { template: JsonObject; observed: JsonObject }

/** Either sample stands in for the other when that one is blank. */
function readObjects(samples: FleetRequest['samples']): Objects | { error: string } {
  const objects: Partial<Record<'desired' | 'observed', JsonObject>> = {}
  for (const input of ['desired', 'observed'] as const) {
    const { object, diagnostics } = readObject(samples[input])
    const problem = diagnostics.find(isError)
    if (problem) return { error: `The ${input} object cannot be read: ${describeDiagnostic(problem)}` }
    objects[input] = object
  }
  const observed = objects.observed ?? objects.desired
  if (!observed) return { error: 'The fleet needs a desired or an observed object to use as its template.' }
  const template = objects.desired ?? withStatus(observed, undefined)
  return { template: withMetadata(template, { generation: generationOf(template) }), observed }
}

function aggregateStatus({ caller, template, binding }: Propagation, clusters: Cluster[]): Step {
  if (!binding.written) return noBinding
  const items = clusters
    .flatMap(({ item }) => item ?? [])
    .sort((a, b) => compareBytes(a.clusterName, b.clusterName))
  const args = items.length > 0 ? { desired: template, items } : { desired: template }
  return caller.call('AggregateStatus', args, { recordReads: true })
}

/** Runs a customization's operations together, in the order and with the arguments of the control plane. */
export function runFleet(request: FleetRequest, now = Date.now()): Fleet | { error: string } {
  const { scripts, members, componentGate = false } = request
  if (members.length > MAX_MEMBERS) {
    return { error: `A fleet can have ${MAX_MEMBERS} clusters; this one has ${members.length}.` }
  }
  const objects = readObjects(request.samples)
  if ('error' in objects) return objects

  const { template, observed } = objects
  const caller = new Caller(scripts, now)
  const binding = buildBinding(caller, template, componentGate)
  const propagation = new Propagation(caller, template, binding, observed)
  const counts = splitReplicas(binding.replicas, members)
  const clusters = members.map((member, i) => propagation.reach(member, counts[i] ?? 0))
  const aggregate = aggregateStatus(propagation, clusters)
  // The result is written through the status subresource, so changes elsewhere are lost.
  const { status } = objectIn(aggregate) ?? template
  const round = { template, binding, clusters, aggregate, status }
  return { ...round, findings: findAcrossOperations(propagation, round), stoppedEarly: caller.stoppedEarly }
}
