import { workloadOf } from '../crd/request/workload.ts'
import { compareBytes } from '../kube/go-text.ts'
import { getIn } from '../kube/json.ts'
import { selectorError } from '../kube/selector.ts'
import { type Filter, setFilter } from './filters/candidates.ts'
import { type CelErrors, checkSelectors, predicateFilter } from './filters/predicates.ts'
import { type Bar, checkTolerations, earliestBar } from './filters/taints.ts'
import { Misconfiguration, NotEvaluated } from './misconfiguration.ts'
import { type Hub, type ManagedCluster, PLACEMENT_LABEL, type Placement, type Stored } from './model.ts'
import { type History, type Score, scorerFor, scoresAt, type TimedScore } from './scores.ts'
import { type Prioritizer, prioritizersOf } from './weights.ts'

const MAX_COMPARISONS = 2_000_000

export interface Exclusion {
  name: string
  stage: 'set' | 'predicate' | 'taint'
  reason: string
}

/** A cluster that passes the predicates. `scores` follows the order of the prioritizers. */
interface Contender {
  name: string
  bar: Bar | undefined
  scores: TimedScore[]
}

/** Everything about a decision that does not depend on the time. */
export interface Plan {
  prioritizers: Prioritizer[]
  /** In name order. */
  contenders: Contender[]
  excluded: Exclusion[]
  celErrors: CelErrors
  current: ReadonlySet<string>
  wanted: number | undefined
}

export interface Ranked {
  name: string
  total: number
  scores: Score[]
}

export interface Decision {
  /** Best first. The first `picked` are chosen. */
  ranked: Ranked[]
  picked: number
  excluded: Exclusion[]
  warnings: string[]
}

function historyOf(hub: Hub, placement: Placement): History {
  const current = new Set<string>()
  const otherUses = new Map<string, number>()
  for (const { metadata, status } of hub.PlacementDecision.values()) {
    const isOwn =
      metadata.namespace === placement.metadata.namespace &&
      metadata.labels?.[PLACEMENT_LABEL] === placement.metadata.name
    for (const { clusterName } of status?.decisions ?? []) {
      if (isOwn) current.add(clusterName)
      else otherUses.set(clusterName, (otherUses.get(clusterName) ?? 0) + 1)
    }
  }
  return { current, otherUses }
}

/** The faults that a hub meets only after scoring. */
function checkLastSteps(placement: Stored<'Placement'>, prioritizers: Prioritizer[]): void {
  const { numberOfClusters = 0, decisionStrategy } = placement.spec
  const nameError = selectorError({ matchLabels: { [PLACEMENT_LABEL]: placement.metadata.name } })
  if (nameError && prioritizers.some(({ name, runs }) => runs && name === 'Steady')) {
    const advice = 'Steady looks the decisions up by a label, so the name must be a valid label value.'
    throw new Misconfiguration(nameError, placement, ['metadata', 'name'], advice)
  }
  if (numberOfClusters < 0) {
    const message = `panic: runtime error: slice bounds out of range [:${numberOfClusters}]`
    const advice =
      'The schema accepts a negative numberOfClusters, and the placement controller crashes on it.'
    throw new Misconfiguration(message, placement, ['spec', 'numberOfClusters'], advice)
  }
  for (const [i, group] of (decisionStrategy?.groupStrategy?.decisionGroups ?? []).entries()) {
    const path = ['spec', 'decisionStrategy', 'groupStrategy', 'decisionGroups', i, 'groupClusterSelector']
    checkSelectors(placement, group.groupClusterSelector, path)
  }
}

/** Every cluster and taint meets every part of the Placement, and every set. */
function checkWorkload(hub: Hub, placement: Stored<'Placement'>, clusters: ManagedCluster[]): void {
  const parts = workloadOf(getIn(placement.source.value, ['spec']) ?? null) + hub.ManagedClusterSet.size
  const count = clusters.reduce((sum, { spec }) => sum + 1 + (spec?.taints?.length ?? 0), 0)
  if (parts * count <= MAX_COMPARISONS) return
  const message = 'Rulepad’s limit is 2,000,000 for the values in a Placement times the number of clusters.'
  throw new NotEvaluated(message, placement, ['spec'])
}

function makePlan(hub: Hub, placement: Stored<'Placement'>): Plan {
  const excluded: Exclusion[] = []
  const pass = (clusters: ManagedCluster[], stage: Exclusion['stage'], filter: Filter): ManagedCluster[] =>
    clusters.filter((cluster) => {
      const reason = filter(cluster)
      if (reason !== undefined) excluded.push({ name: cluster.metadata.name, stage, reason })
      return reason === undefined
    })

  const all = [...hub.ManagedCluster.values()].sort((a, b) => compareBytes(a.metadata.name, b.metadata.name))
  checkWorkload(hub, placement, all)
  const candidates = pass(all, 'set', setFilter(hub, placement))
  const celErrors: CelErrors = new Map()
  // A filter checks its configuration only if some cluster reaches it.
  const matching =
    candidates.length > 0 ? pass(candidates, 'predicate', predicateFilter(hub, placement, celErrors)) : []
  if (matching.length > 0) checkTolerations(placement)
  const prioritizers = prioritizersOf(placement)
  checkLastSteps(placement, prioritizers)

  const history = historyOf(hub, placement)
  const scorers = prioritizers.map((prioritizer) => scorerFor(prioritizer, hub, history))
  const { tolerations = [], numberOfClusters } = placement.spec
  const contenders = matching.map((cluster) => ({
    name: cluster.metadata.name,
    bar: earliestBar(cluster, tolerations, history.current.has(cluster.metadata.name)),
    scores: scorers.map((score) => score(cluster)),
  }))
  return { prioritizers, contenders, excluded, celErrors, current: history.current, wanted: numberOfClusters }
}

/** What a hub would find wrong with a Placement once some cluster reached every step. */
export function misconfigurationOf(hub: Hub, placement: Stored<'Placement'>): Misconfiguration | undefined {
  try {
    predicateFilter(hub, placement)
    checkTolerations(placement)
    checkLastSteps(placement, prioritizersOf(placement))
    return undefined
  } catch (error) {
    if (error instanceof Misconfiguration) return error
    throw error
  }
}

const plans = new WeakMap<Placement, Plan | Misconfiguration>()

/** Made once for a text, so that moving the clock repeats only `decide`. */
export function planFor(hub: Hub, placement: Stored<'Placement'>): Plan | Misconfiguration {
  let plan = plans.get(placement)
  try {
    plan ??= makePlan(hub, placement)
  } catch (error) {
    if (!(error instanceof Misconfiguration)) throw error
    plan = error
  }
  plans.set(placement, plan)
  return plan
}

export function decide({ prioritizers, contenders, excluded, wanted }: Plan, now: number): Decision {
  const tainted: Exclusion[] = []
  const feasible = contenders.filter(({ name, bar }) => {
    if (!bar || now < bar.from) return true
    tainted.push({ name, stage: 'taint', reason: bar.reason })
    return false
  })
  const ranked: Ranked[] = feasible.map(({ name }) => ({ name, total: 0, scores: [] }))
  const warnings = new Set<string>()

  for (const [column, prioritizer] of prioritizers.entries()) {
    const timed = feasible.flatMap(({ scores }) => scores[column] ?? [])
    const expired: string[] = []
    for (const [i, score] of scoresAt(now, prioritizer, timed).entries()) {
      const cluster = ranked[i] as Ranked
      cluster.scores.push(score)
      cluster.total += prioritizer.weight * score.value
      if (score.origin === 'expired') expired.push(cluster.name)
    }
    const { scorer, runs } = prioritizer
    if (runs && expired.length > 0 && typeof scorer !== 'string') {
      const resources = expired.map((name) => `${name}/${scorer.resourceName}`)
      warnings.add(`AddOnPlacementScores ${resources.join(' ')} expired`)
    }
  }

  // The sort is stable, so ties stay in name order.
  ranked.sort((a, b) => b.total - a.total)
  return {
    ranked,
    picked: Math.min(wanted ?? Infinity, ranked.length),
    excluded: [...tainted, ...excluded.toSorted((a, b) => a.stage.localeCompare(b.stage))],
    warnings: [...warnings].sort(compareBytes),
  }
}
