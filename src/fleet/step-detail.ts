import { recordCase } from '../karmada/cases/record.ts'
import type { TestCase } from '../karmada/model.ts'
import { type Operation, operations } from '../karmada/operations.ts'
import type { RunError } from '../karmada/types.ts'
import { toYaml } from '../kube/to-yaml.ts'
import { type DiffLine, lineDiff } from '../text/line-diff.ts'
import { objectIn } from './binding.ts'
import type { Fleet } from './fleet.ts'
import { samplesOf } from './step-samples.ts'
import type { Step } from './steps.ts'

export interface StepAddress {
  operation: Operation
  /** The member's index, for an operation that runs once per cluster. */
  cluster?: number
}

export interface StepDetail {
  outcome: Step['outcome']
  /** Why it was not called, or what Karmada does when it is unset or fails. */
  explanation?: string
  /** The call's inputs and result, ready to keep. Absent when it was not called. */
  testCase?: TestCase
  /** For an operation that returns the object: the object before and after. */
  diff?: DiffLine[]
  error?: RunError
  output: string
}

function stepAt(
  { binding, clusters, aggregate }: Fleet,
  { operation, cluster }: StepAddress,
): Step | undefined {
  const steps: Partial<Record<Operation, Step>> | undefined =
    cluster === undefined ? { ...binding.steps, AggregateStatus: aggregate } : clusters[cluster]?.steps
  return steps?.[operation]
}

export function detailOf(fleet: Fleet, address: StepAddress): StepDetail | undefined {
  const step = stepAt(fleet, address)
  if (!step) return undefined
  if (step.outcome === 'skipped') return { outcome: step.outcome, explanation: step.reason, output: '' }
  const { operation, cluster } = address
  const { guide, changesObject } = operations[operation]
  const member = cluster === undefined ? undefined : fleet.clusters[cluster]?.member
  const name = member ? `${member.name}, ${member.state.replace('-', ' ')}` : 'from the fleet'
  const after = changesObject ? objectIn(step) : undefined
  const sorted = { sortKeys: true }
  return {
    outcome: step.outcome,
    explanation: { ran: undefined, unset: guide.missing, failed: guide.failure }[step.outcome],
    testCase: recordCase(name, operation, samplesOf(step.args), step.run?.results),
    diff: after && lineDiff(toYaml(step.args.desired, sorted), toYaml(after, sorted)),
    error: step.run?.error,
    output: step.run?.output.map(({ text }) => text).join('\n') ?? '',
  }
}
