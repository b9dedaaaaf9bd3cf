import type { Answer } from '../../karmada/chain/answer.ts'
import type { Operation } from '../../karmada/operations.ts'
import type { Args, StatusItem } from '../../karmada/types.ts'
import type { Json, JsonObject, Path } from '../../kube/json.ts'
import type { History } from '../../policy/changes.ts'
import type { Scheduled } from '../../policy/revise.ts'
import type { Schedule } from '../../policy/scheduler/schedule.ts'
import type { Range } from '../../text/positions.ts'
import type { Routing } from './routing.ts'

export type Health = 'Healthy' | 'Unhealthy' | 'Unknown'

export interface Binding extends Scheduled {
  candidates: Routing['candidates']
  /** The template's, when the detector last read it. */
  resourceVersion: string
  /** The scheduler's last answer. After most failures, `clusters` stay as they were. */
  schedule?: Schedule
  items: StatusItem[]
}

export interface Work {
  manifest: JsonObject
  applied: boolean
  appliedMessage?: string
  /** What was last reflected, which outlasts a failing ReflectStatus. */
  reflected?: { status: Json; health: Health }
}

/** A write that an API server or a webhook turned down. */
export interface Denial {
  message: string
  path: Path
}

/** One call that a controller made. It has no `results` if it failed, or if Rulepad lacks the bundled script. */
export interface FleetCall extends Answer {
  operation: Operation
  args: Args
  /** Why the control plane did not take the result. */
  denial?: Denial
  /** Why the member did not take the object that was sent after this call. */
  memberDenial?: Denial
  /** The step at which it was made. */
  step: number
}

export type Calls = Partial<Record<Operation, FleetCall>>

export interface Cluster {
  work?: Work
  /** How the template became its manifest, or why the overrides left it none. */
  history?: History
  object?: JsonObject
  /** The latest call of each operation that runs once per cluster. */
  calls: Calls
  /** The member turns every write down, as a webhook or a quota can. */
  refuses?: boolean
}

/** Everything that is stored. Parts are replaced and never changed, so moments share them. */
export interface Moment {
  template: JsonObject
  routing: Routing
  binding?: Binding
  clusters: ReadonlyMap<string, Cluster>
  /** The references last recorded on the binding, the objects they found, and where those were sent. */
  dependencies: { references: JsonObject[]; objects: JsonObject[]; clusters: string[] }
  /** The latest call of each operation that runs once for the template. */
  calls: Calls
  /** Why the step that led here changed nothing. */
  refused?: string
}

export const failureOf = (call: FleetCall | undefined): string | undefined =>
  (call?.error ?? call?.denial)?.message

/** Where in its script a call failed: the expression if it is known, or else the start of the line. */
export function failedAt(call: FleetCall | undefined): Range | undefined {
  const { range, line } = call?.error ?? {}
  return range ?? (line ? { start: { line, column: 1 }, end: { line, column: 1 } } : undefined)
}

/** The whole object that Retain, ReviseReplica or AggregateStatus returned. */
export const objectIn = (call: FleetCall | undefined): JsonObject | undefined => {
  const { retained, revised, aggregatedStatus } = call?.results ?? {}
  return (retained ?? revised ?? aggregatedStatus) as JsonObject | undefined
}

/** Every latest call, the template's first. */
export const callsIn = ({ calls, clusters }: Moment): { call: FleetCall; cluster?: string }[] => [
  ...Object.values(calls).map((call) => ({ call })),
  ...[...clusters].flatMap(([cluster, each]) => Object.values(each.calls).map((call) => ({ call, cluster }))),
]
