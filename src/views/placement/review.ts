import { choosePlacement, readHub, type Selection } from '../../placement/hub.ts'
import { Misconfiguration, NotEvaluated } from '../../placement/misconfiguration.ts'
import {
  type Decision,
  decide,
  misconfigurationOf,
  type Plan,
  planFor,
  type Ranked,
} from '../../placement/scheduler.ts'
import { readTime } from '../../placement/time.ts'
import { type Diagnostic, isError } from '../../text/diagnostic.ts'
import type { Range } from '../../text/positions.ts'
import type { Finding, Review } from '../review.ts'
import { reviewBindings } from './bindings.ts'
import { celFaults } from './cel-faults.ts'
import { misconfigured, notScheduled, strays, unknownOperators } from './findings.ts'

const MAX_WEIGHT = 10
const SECOND = 1000

export interface Column {
  name: string
  weight: number
  /** The weights that changing its one entry can reach. */
  least: number
  most: number
  /** Additive mode added it. */
  isImplicit: boolean
}

export interface Row extends Ranked {
  /** How it stands against the last cluster that was picked. Absent for those picked. */
  shortfall?: string
}

/** The first whole second at which something is different. */
export interface ClockMark {
  time: number
  kind: 'expiry' | 'toleration'
  clusters: string[]
}

export interface ExplainedDecision extends Decision {
  ranked: Row[]
  columns: Column[]
  wanted: number | undefined
  /** The clusters in the Placement's own PlacementDecisions. */
  current: string[]
  marks: ClockMark[]
}

export interface PlacementReview extends Review {
  placements: string[]
  chosen?: string
  clusterCount: number
  /** Why there is no outcome, in the hub's words where it has any. */
  failure?: { message: string; advice?: string; range?: Range; isUnchecked?: boolean }
  outcome?: ExplainedDecision
}

function shortfallOf(cluster: Ranked, last: Ranked | undefined): string {
  if (!last) return 'numberOfClusters is 0.'
  const gap = last.total - cluster.total
  if (gap === 0) return `Tied with ${last.name}, whose name sorts first.`
  return `${gap} ${gap === 1 ? 'point' : 'points'} short of ${last.name}.`
}

function marksOf({ contenders, prioritizers }: Plan): ClockMark[] {
  const marks = new Map<string, ClockMark>()
  const add = (kind: ClockMark['kind'], time: number, name: string): void => {
    const mark = marks.get(kind + time) ?? { time, kind, clusters: [] }
    if (mark.clusters.at(-1) !== name) mark.clusters.push(name)
    marks.set(kind + time, mark)
  }
  for (const { name, bar, scores } of contenders) {
    if (bar?.from === -Infinity) continue
    if (bar) add('toleration', Math.ceil(bar.from / SECOND) * SECOND, name)
    for (const [column, { expiry }] of scores.entries()) {
      // A score is still valid at its validUntil.
      if (expiry && prioritizers[column]?.runs)
        add('expiry', Math.floor(expiry.validUntil / SECOND + 1) * SECOND, name)
    }
  }
  return [...marks.values()].sort((a, b) => a.time - b.time)
}

function outcomeOf(plan: Plan, now: number): ExplainedDecision {
  const decision = decide(plan, now)
  const last = decision.ranked[decision.picked - 1]
  return {
    ...decision,
    ranked: decision.ranked.map((cluster, i) =>
      i < decision.picked ? cluster : { ...cluster, shortfall: shortfallOf(cluster, last) },
    ),
    columns: plan.prioritizers.map(({ name, weight, entry }) => {
      const others = entry ? weight - entry.weight : 0
      return { name, weight, least: others - MAX_WEIGHT, most: others + MAX_WEIGHT, isImplicit: !entry }
    }),
    wanted: plan.wanted,
    current: [...plan.current],
    marks: marksOf(plan),
  }
}

const inResources = (diagnostics: Diagnostic[]): Finding[] =>
  diagnostics.map((diagnostic) => ({ ...diagnostic, place: 'resources' }))

/** A decision with all its reasons. `now` is in RFC 3339, and the present if absent. */
export function review({ resources, placement: wanted, now }: Selection & { now?: string }): PlacementReview {
  const { hub, problems, notChecked } = readHub(resources)
  const [chosen, placement] = choosePlacement(hub, wanted) ?? []
  const base = {
    findings: inResources(problems),
    notChecked,
    placements: [...hub.Placement.keys()],
    chosen,
    clusterCount: hub.ManagedCluster.size,
  }
  const error = problems.find(isError)
  if (error) return { ...base, failure: { message: error.message, range: error.range } }
  if (!placement) return { ...base, findings: inResources([...problems, ...strays(hub)]) }

  const plan = planFor(hub, placement)
  // A hub looks at a predicate or a toleration only once a cluster reaches it, which one will some day.
  const fault = plan instanceof Misconfiguration ? plan : misconfigurationOf(hub, placement)
  const isUnchecked = fault instanceof NotEvaluated
  const bindings = reviewBindings(resources, hub, placement)
  const judged = {
    ...base,
    findings: inResources([
      ...(fault && !isUnchecked ? [misconfigured(fault)] : []),
      ...problems,
      ...unknownOperators(placement),
      ...celFaults(placement, plan instanceof Misconfiguration ? undefined : plan),
      ...bindings.findings,
      ...notScheduled(placement),
      ...strays(hub),
    ]),
    notChecked: [
      ...(fault && isUnchecked ? [{ id: 'not-evaluated', message: fault.message }] : []),
      ...bindings.notChecked,
      ...notChecked,
    ],
  }
  if (!(plan instanceof Misconfiguration))
    return { ...judged, outcome: outcomeOf(plan, readTime(now ?? '') ?? Date.now()) }
  const { message, advice, source, path } = plan
  return { ...judged, failure: { message, advice, range: source.rangeOf(path), isUnchecked } }
}
