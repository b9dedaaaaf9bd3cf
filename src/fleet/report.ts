import type { Operation } from '../karmada/operations.ts'
import { isObject, type Json } from '../kube/json.ts'
import { toYaml } from '../kube/to-yaml.ts'
import type { Diagnostic } from '../text/diagnostic.ts'
import { counted } from '../text/words.ts'
import { objectIn } from './binding.ts'
import type { Cluster } from './cluster.ts'
import { differences } from './difference.ts'
import type { Fleet, FleetFinding } from './fleet.ts'
import { generationOf, mapAt } from './manifest.ts'
import type { Step } from './steps.ts'

export interface StepSummary {
  operation: Operation
  outcome: Step['outcome']
  /** The result in a word or two. */
  text: string
}

export interface ClusterSummary {
  replicas: number
  /** What the binding's status says of it. */
  standing: 'Healthy' | 'Unhealthy' | 'Unknown' | 'Not applied' | 'No Work'
  steps: StepSummary[]
  liveProblem?: Diagnostic
}

/** A fleet without its objects: small enough to hand to the page after every edit. */
export interface FleetReport {
  template: { kind: string; name: string; generation: number; steps: StepSummary[] }
  /** The binding's count. */
  replicas: number
  clusters: ClusterSummary[]
  aggregate: StepSummary
  /** The template's status afterwards, as YAML. */
  status: string
  findings: FleetFinding[]
  stoppedEarly: boolean
}

const sizeOf = (value: Json | undefined): number =>
  isObject(value) || Array.isArray(value) ? Object.keys(value).length : 0

function describeResult(operation: Operation, step: Step): string {
  const [result] = Object.values(step.run?.results ?? {})
  const changes = (): number => differences(step.args?.desired, objectIn(step)).length
  const descriptions: Record<Operation, () => string> = {
    InterpretReplica: () => counted(Number(result), 'replica'),
    InterpretComponent: () => counted(sizeOf(result), 'component'),
    InterpretDependency: () => counted(sizeOf(result), 'object'),
    ReviseReplica: () => `to ${step.args?.replicas}`,
    Retain: () => (changes() > 0 ? counted(changes(), 'change') : 'no change'),
    InterpretStatus: () => counted(sizeOf(result), 'field'),
    InterpretHealth: () => String(result),
    AggregateStatus: () => counted(step.args?.items?.length ?? 0, 'cluster'),
  }
  return descriptions[operation]()
}

const outcomeTexts = { failed: 'error', unset: 'unset', skipped: 'not called' }

const summarize = (operation: Operation, step: Step): StepSummary => ({
  operation,
  outcome: step.outcome,
  text: step.outcome === 'ran' ? describeResult(operation, step) : outcomeTexts[step.outcome],
})

const summarizeAll = (steps: Partial<Record<Operation, Step>>): StepSummary[] =>
  Object.entries(steps).map(([operation, step]) => summarize(operation as Operation, step))

function standingOf({ item }: Cluster): ClusterSummary['standing'] {
  if (!item) return 'No Work'
  return item.applied ? (item.health as ClusterSummary['standing']) : 'Not applied'
}

export function reportOn({
  template,
  binding,
  clusters,
  aggregate,
  status,
  findings,
  stoppedEarly,
}: Fleet): FleetReport {
  const { name, namespace } = mapAt(template, 'metadata')
  // Most kinds have no components, and the row would only be in the way.
  const steps = summarizeAll(binding.steps).filter(
    ({ operation, outcome }) => operation !== 'InterpretComponent' || outcome !== 'unset',
  )
  return {
    template: {
      kind: String(template.kind),
      name: [namespace, name].filter(Boolean).join('/'),
      generation: generationOf(template),
      steps,
    },
    replicas: binding.replicas,
    clusters: clusters.map((cluster) => ({
      replicas: cluster.replicas,
      standing: standingOf(cluster),
      steps: summarizeAll(cluster.steps),
      liveProblem: cluster.liveProblem,
    })),
    aggregate: summarize('AggregateStatus', aggregate),
    status: status === undefined ? '' : toYaml({ status }),
    findings,
    stoppedEarly,
  }
}
