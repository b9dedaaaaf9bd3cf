import { compareBytes } from '../../kube/go-text.ts'
import { groupBy } from '../../text/collections.ts'
import { type Cluster, fieldOf } from '../cluster.ts'
import { CannotKnow, type Placement, type SpreadConstraint, strategyOf } from '../model.ts'

const MAX_REGION_SETS = 100_000

/** A cluster that passed the filters. */
export interface Candidate {
  cluster: Cluster
  /** 0 for the affinity's own clusters, then 1 and up for its `overflowAffinities`. */
  tier: number
  room: number
}

export type Selection = { selected: Candidate[] } | { error: string }

export const bestFirst = (a: Candidate, b: Candidate): number =>
  a.tier - b.tier || b.room - a.room || compareBytes(a.cluster.name, b.cluster.name)

export const roomOf = (candidates: Candidate[]): number => candidates.reduce((sum, { room }) => sum + room, 0)

/** Static weights, and Divided with no preference at all, ignore the constraints' counts. */
export function isSpread(placement: Placement): boolean {
  const preference = placement.replicaScheduling?.weightPreference
  const isIgnored = strategyOf(placement) === 'static' && (!preference || preference.staticWeightList)
  return placement.spreadConstraints !== undefined && !isIgnored
}

/** `needed` is the room that the chosen ones must have together. Absent: any will do. */
function byCluster(
  candidates: Candidate[],
  { minGroups, maxGroups = 0 }: SpreadConstraint,
  needed?: number,
): Selection {
  if (candidates.length < minGroups)
    return { error: 'the number of feasible clusters is less than spreadConstraint.MinGroups' }
  const [selected, rest] = [candidates.slice(0, maxGroups), candidates.slice(maxGroups)]
  if (needed === undefined) return { selected }
  // From the last one back, each gives way to the roomiest of the rest, which can only be of a later tier.
  for (const [index, own] of [...selected.entries()].reverse()) {
    if (roomOf(selected) >= needed) break
    const roomiest = rest.reduce((best, other) => (other.room > best.room ? other : best), own)
    if (roomiest === own) continue
    rest[rest.indexOf(roomiest)] = own
    selected[index] = roomiest
  }
  return selected.length > 0 && roomOf(selected) >= needed
    ? { selected }
    : { error: `no enough resource when selecting ${selected.length} clusters` }
}

interface Region {
  name: string
  members: [Candidate, ...Candidate[]]
  score: number
}

const scoreOf = (set: Region[]): number => set.reduce((sum, { score }) => sum + score, 0)
const sizeOf = (set: Region[]): number => set.reduce((sum, { members }) => sum + members.length, 0)
const byScore = (a: Region, b: Region): number => b.score - a.score || compareBytes(a.name, b.name)

/** The sets of regions that hold enough clusters, in the order in which Karmada's search meets them. */
function sufficientSets(
  regions: Region[],
  { minGroups, maxGroups = 0 }: SpreadConstraint,
  clusters: number,
): Region[][] {
  const ordered = regions.toSorted((a, b) => a.members.length - b.members.length || byScore(a, b))
  const sets: Region[][] = []
  let visited = 0
  const extend = (set: Region[], from: number): void => {
    if (++visited > MAX_REGION_SETS)
      throw new CannotKnow(
        `its ${regions.length} regions combine in more than ${MAX_REGION_SETS} ways, which is Rulepad’s limit`,
      )
    if (sizeOf(set) >= clusters && set.length >= minGroups && set.length <= maxGroups)
      sets.push(set.toSorted(byScore))
    else if (set.length < maxGroups && set.length + ordered.length - from >= minGroups) {
      for (const [index, region] of ordered.entries()) if (index >= from) extend([...set, region], index + 1)
    }
  }
  extend([], 0)
  return sets
}

function byRegion(
  candidates: Candidate[],
  constraint: SpreadConstraint,
  clusters: SpreadConstraint,
  score: (members: Candidate[]) => number,
): Selection {
  const nameOf = ({ cluster }: Candidate): string => String(fieldOf(cluster, 'region'))
  const regions = groupBy(candidates, nameOf).map((members) => ({
    name: nameOf(members[0]),
    members,
    score: score(members),
  }))
  if (regions.length < constraint.minGroups)
    return { error: 'the number of feasible region is less than spreadConstraint.MinGroups' }
  const sets = sufficientSets(regions, constraint, clusters.minGroups).sort(
    (a, b) => scoreOf(b) - scoreOf(a) || sizeOf(b) - sizeOf(a),
  )
  if (sets.length === 0)
    return { error: 'the number of clusters is less than the cluster spreadConstraint.MinGroups' }
  // The best set gives way to a smaller one that it starts with.
  const chosen = sets.reduce((best, set) =>
    set.length < best.length && set.every((region, index) => region === best[index]) ? set : best,
  )
  const rest = chosen.flatMap(({ members }) => members.slice(1)).sort(bestFirst)
  const more = Math.max((clusters.maxGroups ?? 0) - chosen.length, 0)
  return { selected: [...chosen.map(({ members }) => members[0]), ...rest.slice(0, more)] }
}

/** Narrows candidates, best first, to what the spread constraints allow. */
export function spread(candidates: Candidate[], placement: Placement, replicas: number): Selection {
  if (!isSpread(placement)) return { selected: candidates }
  const [clusters, regions] = ['cluster', 'region'].map((field) =>
    placement.spreadConstraints?.find(({ spreadByField }) => spreadByField === field),
  )
  if (!clusters) return { error: 'just support cluster and region spread constraint' }
  const isDivided = strategyOf(placement) !== 'duplicated'
  if (!regions) return byCluster(candidates, clusters, isDivided ? replicas : undefined)
  return byRegion(candidates, regions, clusters, (members) =>
    isDivided
      ? Math.min(roomOf(members), Math.ceil(replicas / regions.minGroups))
      : members.filter(({ room }) => room >= replicas).length,
  )
}
