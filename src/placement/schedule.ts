import { compareBytes } from '../kube/go-text.ts'
import { describeDiagnostic, isError } from '../text/diagnostic.ts'
import { readHub } from './hub.ts'
import { Misconfiguration } from './misconfiguration.ts'
import type { Hub, Stored } from './model.ts'
import { type Decision, decide, type Plan, planFor } from './scheduler.ts'
import { readTime } from './time.ts'

export interface ScheduleRequest {
  /** YAML or JSON: a Placement, ManagedClusters, and any scores, decisions, sets and bindings. */
  resources: string
  /** In RFC 3339. The default is the present. */
  now?: string
  /** Which Placement, as `namespace/name` or a name. The default is the first. */
  placement?: string
}

export interface Schedule {
  /** The picked clusters, in name order. */
  decisions: string[]
  unscheduled: number
  /** The clusters left after each filter, under the hub's names for them. */
  filtered: { Predicate: string[]; 'Predicate,TaintToleration': string[] }
  /** Unweighted, for each prioritizer that ran. */
  scores: Record<string, { weight: number; clusters: Record<string, number> }>
  totals: Record<string, number>
  warnings: string[]
}

export const placementNamed = (hub: Hub, name?: string): [string, Stored<'Placement'>] | undefined =>
  [...hub.Placement].find(([key, { metadata }]) => !name || name === key || name === metadata.name)

/** Which clusters OCM's placement controller would pick. */
export async function schedule(request: ScheduleRequest): Promise<Schedule | { error: string }> {
  const { resources, now: written, placement: chosen } = request ?? {}
  if (typeof resources !== 'string') return { error: 'resources must be the text of a YAML or JSON file' }
  if (typeof (chosen ?? '') !== 'string') return { error: 'placement must be a name or namespace/name' }
  const now = written === undefined ? Date.now() : readTime(written)
  if (now === undefined) return { error: 'now must be an RFC 3339 time, such as 2026-03-10T12:00:00Z' }

  const { hub, problems } = readHub(resources)
  const error = problems.find(isError)
  if (error) return { error: error.id === 'invalid-resource' ? error.message : describeDiagnostic(error) }
  const [, placement] = placementNamed(hub, chosen) ?? []
  if (!placement) return { error: `the resources hold no Placement${chosen ? ` named ${chosen}` : ''}` }

  const plan = planFor(hub, placement)
  return plan instanceof Misconfiguration ? { error: plan.message } : summarise(plan, decide(plan, now))
}

function summarise(plan: Plan, { ranked, picked, warnings }: Decision): Schedule {
  const namesOf = (clusters: { name: string }[]): string[] =>
    clusters.map(({ name }) => name).sort(compareBytes)
  const scores = plan.prioritizers.flatMap(({ name, weight, runs }, column) => {
    const clusters = ranked.flatMap((cluster) => {
      const score = cluster.scores[column]
      return score && score.origin !== 'unreported' ? [[cluster.name, score.value] as const] : []
    })
    return runs ? [[name, { weight, clusters: Object.fromEntries(clusters) }] as const] : []
  })
  return {
    decisions: namesOf(ranked.slice(0, picked)),
    unscheduled: (plan.wanted ?? picked) - picked,
    filtered: { Predicate: namesOf(plan.contenders), 'Predicate,TaintToleration': namesOf(ranked) },
    scores: Object.fromEntries(scores),
    totals: Object.fromEntries(ranked.map(({ name, total }) => [name, total])),
    warnings,
  }
}
