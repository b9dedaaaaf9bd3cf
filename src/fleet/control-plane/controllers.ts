import type { StatusItem } from '../../karmada/types.ts'
import { compareBytes } from '../../kube/go-text.ts'
import { formatPath, isSameJson, type JsonObject, type Path, textAt } from '../../kube/json.ts'
import { listAt, namespaceOf } from '../../kube/objects.ts'
import { desiredForRetain, pruned } from '../../policy/manifest.ts'
import type { Workload } from '../../policy/model.ts'
import { type Revision, revise, type Scheduled, workloadIn } from '../../policy/revise.ts'
import type { ApiServer, Write } from './api-server.ts'
import type { Caller } from './caller.ts'
import { type Calls, type Denial, type FleetCall, type Health, objectIn, type Work } from './state.ts'

export const COMPONENT_GATE = 'MultiplePodTemplatesScheduling'
export const QUOTA_GATE = 'ResourceQuotaEstimate'
const MAX_COMPONENT_NAME_BYTES = 32

/** What each of Karmada's controllers does in one turn, given what it reads. Nothing here is stored. */
export interface Controllers {
  caller: Caller
  server: ApiServer
  gates: readonly string[]
  release?: string
}

/** The webhook that refuses empty and repeated names guards only the bindings of namespaced templates. */
function componentDenial(components: JsonObject[], isNamespaced: boolean): Denial | undefined {
  const names = components.map((component) => textAt(component, 'name'))
  for (const [index, name] of names.entries()) {
    const path: Path = ['spec', 'components', index, 'name']
    const denial = (detail: string): Denial => ({ message: `${formatPath(path)}: ${detail}`, path })
    if ([...name].length > MAX_COMPONENT_NAME_BYTES) {
      return denial(`Too long: may not be more than ${MAX_COMPONENT_NAME_BYTES} bytes`)
    }
    if (!isNamespaced) continue
    if (!name) return denial('Invalid value: "": component names must be non-empty')
    if (names.indexOf(name) < index) return denial(`Invalid value: "${name}": component names must be unique`)
  }
  return undefined
}

/** No workload means that the binding is not written. */
export function detect(
  { caller, gates }: Controllers,
  template: JsonObject,
): { call: FleetCall; workload?: Workload } {
  const namespace = namespaceOf(template)
  if (gates.includes(COMPONENT_GATE) && caller.chain.sourceOf('InterpretComponent') !== 'none') {
    const call = caller.call('InterpretComponent', { desired: template })
    const components = listAt(call.results, 'components')
    const denial = componentDenial(components, namespace !== '')
    if (call.error || denial) return { call: { ...call, denial } }
    const listed = components.length > 0 ? components : null
    return { call, workload: { replicas: 0, replicaRequirements: null, components: listed } }
  }
  const call = caller.call('InterpretReplica', { desired: template })
  if (call.error) return { call }
  const workload = workloadIn(call)
  if (gates.includes(QUOTA_GATE) && namespace && workload.replicaRequirements)
    workload.replicaRequirements = { namespace, ...workload.replicaRequirements }
  return { call, workload }
}

/** What each cluster's Work is made from, in the order of the binding's clusters. */
export const reviseAll = (
  { caller, release }: Controllers,
  template: JsonObject,
  binding: Scheduled,
): Revision<FleetCall>[] =>
  revise(template, binding, (replicas) => caller.call('ReviseReplica', { desired: template, replicas }), {
    release,
  })

/** Creates or updates a member's object. There is no write if Retain failed. */
export function execute(
  { caller, server }: Controllers,
  manifest: JsonObject,
  live: JsonObject | undefined,
): { call?: FleetCall; write?: Write } {
  if (!live) return { write: server.create(manifest) }
  const desired = desiredForRetain(manifest, live)
  const call = caller.call('Retain', { desired, observed: live })
  if (call.error) return { call }
  const retained = objectIn(call) ?? desired
  if (isSameJson(retained, desiredForRetain(pruned(live), live))) return { call, write: { object: live } }
  const write = server.update(live, retained)
  return { call: { ...call, memberDenial: write.denial }, write }
}

const listDenial: Denial = {
  message: 'The Work is invalid: status.manifestStatuses[0].status must be of type object: "array"',
  path: [],
}

/** Nothing is reflected if ReflectStatus failed or its result was refused. */
export function reflect(
  { caller }: Controllers,
  observed: JsonObject,
): { calls: Calls; reflected?: Work['reflected'] } {
  const InterpretStatus = caller.call('InterpretStatus', { observed })
  if (InterpretStatus.error) return { calls: { InterpretStatus } }
  const InterpretHealth = caller.call('InterpretHealth', { observed })
  const { status = null } = InterpretStatus.results ?? observed
  if (Array.isArray(status)) {
    return { calls: { InterpretStatus: { ...InterpretStatus, denial: listDenial }, InterpretHealth } }
  }
  const { healthy = null } = InterpretHealth.results ?? {}
  const health: Health = healthy === null ? 'Unknown' : healthy ? 'Healthy' : 'Unhealthy'
  return { calls: { InterpretStatus, InterpretHealth }, reflected: { status, health } }
}

export function itemsOf(works: [cluster: string, work: Omit<Work, 'manifest'>][]): StatusItem[] {
  return works
    .toSorted(([a], [b]) => compareBytes(a, b))
    .map(([clusterName, { applied, appliedMessage, reflected }]): StatusItem => {
      if (!applied) return { clusterName, ...(appliedMessage && { appliedMessage }), health: 'Unknown' }
      const { status = null, health = 'Unknown' } = reflected ?? {}
      return { clusterName, ...(status !== null && { status }), applied, health }
    })
}

/** The template is the same one if the call failed, was refused or changed nothing. */
export function aggregate(
  { caller, server }: Controllers,
  template: JsonObject,
  items: StatusItem[],
): { call: FleetCall; template: JsonObject } {
  const call = caller.call('AggregateStatus', { desired: template, ...(items.length > 0 && { items }) })
  const result = objectIn(call)
  if (!result || isSameJson(result.status, template.status)) return { call, template }
  const { object = template, denial } = server.updateStatus(template, result)
  return { call: { ...call, denial }, template: object }
}
