import type { Target } from '../../karmada/model.ts'
import { has } from '../../karmada/releases.ts'
import { compareBytes } from '../../kube/go-text.ts'
import { groupBy } from '../../text/collections.ts'
import { affinityMismatch, type Cluster, objectOf } from '../cluster.ts'
import {
  type Affinity,
  type Assignment,
  dividesByRoom,
  isWorkload,
  type NamedAffinity,
  type Placement,
  strategyOf,
  type Workload,
} from '../model.ts'
import { type DivideOptions, type Division, divide, type Weighted } from './divide.ts'
import { exclusionOf } from './filter.ts'
import { roomIn } from './room.ts'
import { bestFirst, type Candidate, isSpread, roomOf, spread } from './spread.ts'

export interface ScheduleRequest extends DivideOptions {
  target: Target
  workload: Workload
  placement: Placement
  clusters: readonly Cluster[]
}

export interface Schedule {
  /** The clusters that get a Work, by name. */
  assigned: Assignment[]
  /** The scheduler's message. */
  unschedulable?: string
  /** Why each other cluster gets nothing. */
  leftOut: Record<string, string>
  ties: Division['ties']
}

type Assigned = Division | { error: string }

const toEach = (candidates: Candidate[], replicas: number): Division => ({
  shares: candidates.map(({ cluster }) => ({ name: cluster.name, replicas })),
  ties: [],
})

/** Each cluster takes its largest matching weight. If none has one, all weigh the same. */
function staticWeights(candidates: Candidate[], { placement, release }: ScheduleRequest): Weighted[] {
  const list = placement.replicaScheduling?.weightPreference?.staticWeightList ?? []
  const weights = candidates.map(({ cluster }) => ({
    name: cluster.name,
    weight: list.reduce(
      (most, { targetCluster, weight }) =>
        weight > most && !affinityMismatch(targetCluster, cluster, release) ? weight : most,
      0,
    ),
  }))
  return weights.some(({ weight }) => weight > 0) ? weights : weights.map(({ name }) => ({ name, weight: 1 }))
}

function byRoom(candidates: Candidate[], replicas: number, request: ScheduleRequest): Division {
  const roomiest = candidates.toSorted((a, b) => b.room - a.room)
  let room = 0
  const isNeeded = (candidate: Candidate): boolean => {
    room += candidate.room
    return room - candidate.room < replicas
  }
  const used = strategyOf(request.placement) === 'aggregated' ? roomiest.filter(isNeeded) : roomiest
  return divide(
    replicas,
    used.map(({ cluster, room }) => ({ name: cluster.name, weight: room })),
    request,
  )
}

/** Each tier takes what it has room for, and the rest overflows to the next. */
function byTier(candidates: Candidate[], request: ScheduleRequest): Assigned {
  let left = request.workload.replicas
  if (roomOf(candidates) < left) return { error: 'Clusters available replicas are not enough to schedule.' }
  const tiers = groupBy(
    candidates.toSorted((a, b) => a.tier - b.tier),
    ({ tier }) => tier,
  )
  const divisions = tiers.map((tier) => {
    const replicas = Math.min(left, roomOf(tier))
    left -= replicas
    return byRoom(tier, replicas, request)
  })
  return { shares: divisions.flatMap(({ shares }) => shares), ties: divisions.flatMap(({ ties }) => ties) }
}

function assign(candidates: Candidate[], request: ScheduleRequest, overflows: boolean): Assigned {
  const {
    placement,
    workload: { replicas },
  } = request
  const strategy = strategyOf(placement)
  if (strategy === 'duplicated') return toEach(candidates, replicas)
  if (strategy === 'static') return divide(replicas, staticWeights(candidates, request), request)
  if (overflows) return byTier(candidates, request)
  const room = roomOf(candidates)
  return room < replicas
    ? { error: `failed to scale up: Clusters available replicas ${room} are not enough to schedule.` }
    : byRoom(candidates, replicas, request)
}

function noneFits(total: number, counted: string[]): string {
  const reasons = groupBy(counted, (reason) => reason).map((same) => `${same.length} cluster(s) ${same[0]}`)
  return `0/${total} clusters are available: ${reasons.sort(compareBytes).join(', ') || 'no cluster exists'}.`
}

/** Filters, spreads and divides, within one of the placement's affinities. */
function scheduleIn(
  request: ScheduleRequest,
  group: (Affinity & Partial<NamedAffinity>) | undefined,
): Schedule {
  const { target, workload, placement, clusters, release } = request
  const { replicas, replicaRequirements } = workload
  const overflows = (isWorkload(workload) && group?.overflowAffinities) || []
  const affinities = group ? [group, ...overflows] : []
  const needsRoom = replicas > 0 && (dividesByRoom(placement) || isSpread(placement))
  const leftOut = new Map<string, string>()
  const result = (outcome: Partial<Schedule>): Schedule => ({
    assigned: [],
    ties: [],
    leftOut: Object.fromEntries(leftOut),
    ...outcome,
  })

  const counted: string[] = []
  const candidates = clusters.flatMap((cluster): Candidate[] => {
    const exclusion = exclusionOf(cluster, { target, placement, affinities, release })
    if (exclusion) {
      leftOut.set(cluster.name, exclusion.reason)
      if (exclusion.counted) counted.push(exclusion.counted)
      return []
    }
    const tier =
      overflows.length > 0 ? affinities.findIndex((each) => !affinityMismatch(each, cluster, release)) : 0
    return [{ cluster, tier, room: needsRoom ? roomIn(objectOf(cluster, 'room'), replicaRequirements) : 0 }]
  })
  if (candidates.length === 0) return result({ unschedulable: noneFits(clusters.length, counted) })

  const selection = spread(candidates.sort(bestFirst), placement, replicas)
  if ('error' in selection) return result({ unschedulable: `failed to select clusters: ${selection.error}` })
  const { selected } = selection
  if (selected.length === 0)
    return result({ unschedulable: 'failed to assign replicas: no clusters available to schedule' })

  const isCounted = replicas > 0 || (replicaRequirements !== null && has(release, 'zeroReplicasGoNowhere'))
  const division = isCounted ? assign(selected, request, overflows.length > 0) : toEach(selected, 0)
  if ('error' in division) return result({ unschedulable: `failed to assign replicas: ${division.error}` })

  const assigned = division.shares.filter((share) => !isCounted || share.replicas > 0)
  const [names, chosen] = [new Set(assigned.map(({ name }) => name)), new Set(selected)]
  for (const candidate of candidates) {
    if (names.has(candidate.cluster.name)) continue
    const reason = chosen.has(candidate) ? 'its share is 0' : 'the spread constraints chose others'
    leftOut.set(candidate.cluster.name, needsRoom ? `${reason} (it has room for ${candidate.room})` : reason)
  }
  return result({ assigned: assigned.sort((a, b) => compareBytes(a.name, b.name)), ties: division.ties })
}

/** A first scheduling. `clusterAffinities` are tried in order, and if all fail the first speaks. May throw CannotKnow. */
export function schedule(request: ScheduleRequest): Schedule {
  const { clusterAffinity, clusterAffinities } = request.placement
  const [first, ...fallbacks] = clusterAffinities ?? [clusterAffinity]
  const preferred = scheduleIn(request, first)
  for (const group of preferred.unschedulable ? fallbacks : []) {
    const fallback = scheduleIn(request, group)
    if (!fallback.unschedulable) return fallback
  }
  return preferred
}
