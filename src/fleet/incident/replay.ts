import type { Operation } from '../../karmada/operations.ts'
import type { JsonObject } from '../../kube/json.ts'
import { without } from '../../kube/objects.ts'
import type { Resources } from '../../policy/resources.ts'
import type { Range } from '../../text/positions.ts'
import type { Sign } from '../cause.ts'
import type { Controllers } from '../control-plane/controllers.ts'
import type { Calls, FleetCall } from '../control-plane/state.ts'
import { type Difference, differences } from '../difference.ts'
import { placeWriting } from '../script-place.ts'
import { showValue } from '../words.ts'
import type { Evidence } from './read.ts'
import type { StoredState } from './stored-state.ts'

const HOUR_MS = 3_600_000
const MAX_NAMED_DIFFERENCES = 3

/** One template's calls made again on the real objects, and what they show. */
export class Replay {
  readonly signs: Sign[] = []
  /** What is worth knowing, and no fault. */
  readonly notes = new Set<string>()
  /** By id. */
  readonly notChecked = new Map<string, string>()
  readonly calls: Calls = {}
  readonly clusterCalls = new Map<string, Calls>()
  readonly controllers: Controllers
  readonly evidence: Evidence
  readonly stored: StoredState
  readonly resources: Resources

  constructor(controllers: Controllers, evidence: Evidence, stored: StoredState, resources: Resources) {
    this.controllers = controllers
    this.evidence = evidence
    this.stored = stored
    this.resources = resources
  }

  keep(call: FleetCall | undefined, cluster?: string): void {
    if (!call) return
    if (cluster === undefined) this.calls[call.operation] = call
    else this.clusterCalls.set(cluster, { ...this.clusterCalls.get(cluster), [call.operation]: call })
  }

  replicasOf(object: JsonObject | undefined): number | undefined {
    const call = object && this.controllers.caller.call('InterpretReplica', { desired: object })
    const count = call?.source === 'default' ? undefined : call?.results?.replica
    return typeof count === 'number' ? count : undefined
  }

  /** Where the script that answered writes a field. */
  placeOf(operation: Operation, path: string[]): Range | undefined {
    const script = this.controllers.caller.chain.linkOf(operation).servers[0]?.scripts[operation]
    return script === undefined ? undefined : placeWriting(script, operation, path)
  }

  /** Leaves out what the call takes from the clock. Paths start inside `part` of its result. */
  steady(call: FleetCall, found: Difference[], part: (call: FleetCall) => JsonObject): Difference[] {
    if (found.length === 0) return found
    const { caller } = this.controllers
    const later = caller.call(call.operation, call.args, { now: caller.now + HOUR_MS })
    const moving = differences(part(call), part(later)).map(({ path }) => `${path.join('.')}.`)
    return found.filter(({ path }) => !moving.some((prefix) => `${path.join('.')}.`.startsWith(prefix)))
  }

  /** `what` holds the stored values, as in "the binding". */
  stale(
    call: FleetCall,
    cluster: string | undefined,
    what: string,
    found: Difference[],
    effect: string,
  ): void {
    if (found.length === 0 || !call.results) return
    const named = found
      .slice(0, MAX_NAMED_DIFFERENCES)
      .map(
        ({ path, before, after }) =>
          `\`${path.join('.')}\` is ${showValue(before)} and would be ${showValue(after)}`,
      )
    const more = found.length > named.length ? `; and ${found.length - named.length} more` : ''
    const says = `in ${what}, ${named.join('; ')}${more}.`
    this.signs.push({
      kind: 'stale',
      call,
      cluster,
      says,
      effect,
      differences: found,
      expected: call.results,
    })
  }
}

export const WAITS_FOR_AN_EVENT =
  'A changed customization reruns nothing until the operation’s next trigger. Objects fetched at different moments can differ too.'

/** What a template asks for: all but its metadata and status. */
export const content = (object: JsonObject | undefined): JsonObject =>
  without(object ?? {}, ['metadata', 'status'])
