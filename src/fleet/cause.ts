import { recordCase } from '../karmada/cases/record.ts'
import { documented } from '../karmada/guides/documented.ts'
import type { TestCase } from '../karmada/model.ts'
import { type Operation, operations } from '../karmada/operations.ts'
import type { Results } from '../karmada/types.ts'
import type { Path } from '../kube/json.ts'
import { authorAt } from '../policy/changes.ts'
import type { Overridden } from '../policy/member.ts'
import type { Origin } from '../policy/model.ts'
import { groupBy } from '../text/collections.ts'
import type { Position, Range } from '../text/positions.ts'
import { listed } from '../text/words.ts'
import { type FleetCall, failedAt, failureOf } from './control-plane/state.ts'
import type { Difference } from './difference.ts'
import { samplesOf } from './step-samples.ts'

/** The most telling first: what stops the flow, then what is wrong without failing, then what is merely behind. */
const severities = {
  unclaimed: 'error',
  'not-scheduled': 'error',
  fails: 'error',
  refused: 'error',
  'override-fails': 'error',
  suspended: 'error',
  undone: 'error',
  'not-divided': 'error',
  'wrong-count': 'error',
  'not-applied': 'error',
  'policy-refused': 'warning',
  'would-fail': 'warning',
  pruned: 'warning',
  stale: 'warning',
} as const
const causeKinds = Object.keys(severities)

const MAX_NAMED_CLUSTERS = 5

/** One cause as one cluster shows it. */
export interface Sign {
  kind: keyof typeof severities
  call?: FleetCall
  cluster?: string
  /** What the message names after the operation and its clusters, or the whole of it without a call. */
  says: string
  /** What follows from it. */
  effect?: string
  /** Where the script is at fault, if no error says so. */
  range?: Range
  /** Where a policy is at fault. */
  file?: { path: string } & Position
  /** `before` is what is stored, and `after` what should be. */
  differences?: Difference[]
  /** What a test case of this call should expect. Absent: only that the script runs. */
  expected?: Results
}

/** Why a fleet is stuck or wrong, for all the clusters that show it. Details are those of the first. */
export interface FleetCause extends Pick<Sign, 'kind' | 'effect' | 'range' | 'file'> {
  severity: 'error' | 'warning'
  message: string
  operation?: Operation
  clusters: string[]
  /** The customization whose script it is, and the line in that script. */
  customization?: string
  line?: number
  differences: Difference[]
  testCase?: TestCase
}

/** A call that failed, or whose result was refused. */
export function failureSign(call: FleetCall | undefined, cluster?: string): Sign[] {
  const message = failureOf(call) ?? call?.memberDenial?.message
  if (!call || message === undefined) return []
  const { failure } = documented[call.operation].guide
  if (call.error) return [{ kind: 'fails', call, cluster, says: message, effect: failure }]
  const effect = call.denial ? failure : 'The Work is not applied, so its item has no status.'
  return [{ kind: 'refused', call, cluster, says: message, effect }]
}

function headline({ kind, call, says }: Sign, clusters: string[], line: number | undefined): string {
  const where = clusters.length > 0 ? ` for ${listed(clusters, 3)}` : ''
  if (!call) return `${says}${where}.`
  const unscripted =
    call.source === 'default'
      ? `Karmada’s default for ${call.operation}`
      : `Karmada’s built-in ${call.operation}`
  const subject = call.runs.length > 0 ? operations[call.operation].luaFunction : unscripted
  const place = `${where}${line === undefined ? '' : ` on line ${line}`}`
  const verbs: Partial<Record<Sign['kind'], string>> = {
    fails: `${subject} fails`,
    'would-fail': `${subject} will fail at its next call`,
    refused: `The result of ${subject} is refused`,
    undone: `${subject} undoes the template`,
    'wrong-count': `${subject} does not set the assigned count`,
    pruned: `The CRD prunes part of the result of ${subject}`,
    stale: `What is stored differs from what ${subject} gives now`,
  }
  return `${verbs[kind]}${place}: ${says.replace(/^<string>:\d+: /, '')}`
}

/** Joins the signs of one cause, and puts the most telling cause first. Otherwise their order stays. */
export function causesOf(signs: Sign[]): FleetCause[] {
  const groups = groupBy(signs, ({ kind, call, says, effect }) =>
    JSON.stringify([kind, call?.operation, call?.error || call?.denial ? says : effect, !call && says]),
  )
  const causes = groups.map((group): FleetCause => {
    const [first] = group
    const { kind, call, cluster, effect, differences = [], expected } = first
    const clusters = group.flatMap((sign) => sign.cluster ?? [])
    const range = failedAt(call) ?? first.range
    const line = call?.error?.line ?? range?.start.line
    const name = cluster ? `as in ${cluster}` : 'as in the fleet'
    return {
      kind,
      severity: severities[kind],
      file: first.file,
      message: headline(first, clusters, line),
      effect,
      operation: call?.operation,
      clusters,
      customization: call?.customization,
      line,
      range,
      differences,
      testCase: call?.runs.length
        ? recordCase(name, call.operation, samplesOf(call.args), expected)
        : undefined,
    }
  })
  return causes.sort((a, b) => causeKinds.indexOf(a.kind) - causeKinds.indexOf(b.kind))
}

/** A Work that a member did not take, for a reason that no call gives. */
export const notAppliedSign = (cluster: string, appliedMessage: string | undefined): Sign => ({
  kind: 'not-applied',
  cluster,
  says: 'The Work is not applied',
  effect: appliedMessage,
})

export function unscheduledSign(message: string, leftOut: Record<string, string> = {}): Sign {
  const reasons = Object.entries(leftOut).map(([name, reason]) => `${name}: ${reason}.`)
  const effect = [message, ...reasons.slice(0, MAX_NAMED_CLUSTERS)].join(' ')
  return { kind: 'not-scheduled', says: 'The scheduler cannot place it', effect }
}

export const fileAt = ({ path, document }: Origin, inside: Path): Sign['file'] => ({
  path,
  ...document.rangeOf(inside).start,
})

/** An override that costs a cluster its Work. */
export function overrideSign({ applied = [], failure }: Partial<Overridden> = {}, cluster: string): Sign[] {
  if (!failure) return []
  const place = (
    applied.find((step) => step.failure) ?? applied.findLast(({ before, after }) => before !== after)
  )?.override
  const says = `${place ? authorAt(place).name : 'Writing the Work'} fails`
  return [
    {
      kind: 'override-fails',
      cluster,
      says,
      effect: failure,
      file: place && fileAt(place.policy.origin, place.path),
    },
  ]
}
