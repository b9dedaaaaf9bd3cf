import { approximateFloat, quantityFromJson } from '../kube/quantity.ts'
import { nearest } from '../text/nearest.ts'
import { type Hub, type ManagedCluster, scoreResource } from './model.ts'
import { readTime, writeTime } from './time.ts'
import type { Prioritizer } from './weights.ts'

/** Where a score comes from. Only the first two stand for a measurement. */
export type Origin = 'computed' | 'reported' | 'no-resource' | 'no-name' | 'expired' | 'unreported'

export interface Score {
  value: number
  origin: Origin
  /** Why the score is what it is, where the number alone does not say. */
  note?: string
}

/** A cluster's score before the clock is looked at. */
export interface TimedScore extends Score {
  expiry?: { validUntil: number; score: Score }
}

/** What the PlacementDecisions say. */
export interface History {
  current: ReadonlySet<string>
  /** How often other Placements chose each cluster. */
  otherUses: ReadonlyMap<string, number>
}

/** Go's conversion to an integer, which has no -0. */
const truncate = (value: number): number => Math.trunc(value) || 0

function missingResource(hub: Hub, cluster: ManagedCluster, resourceName: string, known: Set<string>): Score {
  const present = [...known].filter((name) => scoreResource(hub, cluster, name))
  const meant = nearest(resourceName, present)
  const note = `No AddOnPlacementScore ${resourceName} in the namespace ${cluster.metadata.name}.`
  return { value: 0, origin: 'no-resource', note: meant ? `${note} Did you mean ${meant}?` : note }
}

function addOnScorer(
  hub: Hub,
  resourceName: string,
  scoreName: string,
): (cluster: ManagedCluster) => TimedScore {
  const resourceNames = new Set([...hub.AddOnPlacementScore.values()].map(({ metadata }) => metadata.name))
  const similarNames = new Set([...resourceNames].filter((name) => nearest(resourceName, [name])))
  return (cluster) => {
    const resource = scoreResource(hub, cluster, resourceName)
    if (!resource) return missingResource(hub, cluster, resourceName, similarNames)
    const { scores = [], validUntil: written } = resource.status ?? {}
    const value = scores.find(({ name }) => name === scoreName)?.value
    let score: Score = { value: value ?? 0, origin: 'reported' }
    if (value === undefined) {
      const names = scores.map(({ name }) => name)
      const meant = nearest(scoreName, names)
      const hint = meant ? `Did you mean ${meant}?` : `It has ${names.slice(0, 5).join(', ') || 'no scores'}.`
      score = {
        value: 0,
        origin: 'no-name',
        note: `The resource ${resourceName} has no score named ${scoreName}. ${hint}`,
      }
    }
    const validUntil = written === undefined ? undefined : readTime(written)
    if (validUntil === undefined) return score
    const lost = value === undefined ? '' : `; it was ${value}`
    const note = `The score from ${resourceName} expired at ${writeTime(validUntil)}${lost}.`
    return { ...score, expiry: { validUntil, score: { value: 0, origin: 'expired', note } } }
  }
}

function balanceScorer({ otherUses }: History): (cluster: ManagedCluster) => Score {
  const most = [...otherUses.values()].reduce((a, b) => Math.max(a, b), 0)
  return ({ metadata }) => {
    const uses = otherUses.get(metadata.name)
    return { value: uses ? 2 * truncate(100 * (0.5 - uses / most)) : 100, origin: 'computed' }
  }
}

/** The allocatable amount, which `spread` later turns into a score. */
function amountScorer(resource: string): (cluster: ManagedCluster) => Score {
  return ({ status }) => {
    const amount = status?.allocatable?.[resource]
    const quantity = amount === undefined ? undefined : quantityFromJson(String(amount))
    if (quantity && !('error' in quantity) && status?.capacity?.[resource] !== undefined) {
      return { value: approximateFloat(quantity), origin: 'computed' }
    }
    const note = `No score: ${resource} must be in both status.allocatable and status.capacity.`
    return { value: 0, origin: 'unreported', note }
  }
}

/** Spreads amounts over -100 to 100, in the hub's order of float operations. */
function spread(amounts: Score[]): Score[] {
  const values = amounts.filter(({ origin }) => origin === 'computed').map(({ value }) => value)
  const least = values.reduce((a, b) => Math.min(a, b), Infinity)
  const range = values.reduce((a, b) => Math.max(a, b), -Infinity) - least
  return amounts.map((amount) => {
    if (amount.origin !== 'computed') return amount
    return {
      ...amount,
      value: range === 0 ? 100 : truncate(((amount.value - least) / range - 0.5) * 2 * 100),
    }
  })
}

/** The part of scoring that the clock does not touch. */
export function scorerFor(
  { scorer }: Prioritizer,
  hub: Hub,
  history: History,
): (cluster: ManagedCluster) => TimedScore {
  switch (scorer) {
    case 'Steady':
      return ({ metadata }) => ({ value: history.current.has(metadata.name) ? 100 : 0, origin: 'computed' })
    case 'Balance':
      return balanceScorer(history)
    case 'ResourceAllocatableCPU':
      return amountScorer('cpu')
    case 'ResourceAllocatableMemory':
      return amountScorer('memory')
    default:
      return addOnScorer(hub, scorer.resourceName, scorer.scoreName)
  }
}

/** The scores at a moment, given those of exactly the clusters that pass the filters then. */
export function scoresAt(now: number, { name }: Prioritizer, timed: TimedScore[]): Score[] {
  if (name.startsWith('ResourceAllocatable')) return spread(timed)
  return timed.map(({ expiry, ...score }) => (expiry && now > expiry.validUntil ? expiry.score : score))
}
