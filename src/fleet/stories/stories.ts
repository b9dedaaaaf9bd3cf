import type { Member } from '../../karmada/model.ts'
import type { StoredFleet, StoryName, StoryStep } from '../stored.ts'

const allReport: StoryStep = { kind: 'report' }

/** The usual stories. Each follows the template's creation, and befalls the first cluster. */
export const stories: Record<StoryName, { title: string; steps: (cluster: string) => StoryStep[] }> = {
  rollout: { title: 'First rollout', steps: (cluster) => [{ kind: 'report', cluster }, allReport] },
  scale: { title: 'Scale', steps: () => [allReport, { kind: 'editTemplate' }, allReport] },
  'member-edit': {
    title: 'An edit in a member',
    steps: (cluster) => [allReport, { kind: 'editMember', cluster }],
  },
  'failing-member': { title: 'A failing member', steps: (cluster) => [allReport, { kind: 'fail', cluster }] },
  failover: {
    title: 'Failover',
    steps: (cluster) => [allReport, { kind: 'fail', cluster }, { kind: 'leave', cluster }, allReport],
  },
}

export function stepsOf({ story, clusters: [first] }: StoredFleet): StoryStep[] {
  if (typeof story !== 'string') return story
  return first ? stories[story].steps(first.name) : []
}

export const defaultFleet: StoredFleet = {
  type: 'Divided',
  clusters: ['member1', 'member2', 'member3'].map((name) => ({ name, weight: 1 })),
  propagateDeps: true,
  componentGate: false,
  story: 'rollout',
}

/** The fields of a workspace that hold its fleet. `members` and `componentGate` are the format's first form of it. */
export interface SavedFleet {
  fleet?: StoredFleet
  members?: Member[]
  componentGate?: boolean
}

/** Members with a count of their own kept it. The others shared what was left; the first ones took the remainder. */
function weightsOf(members: readonly Member[], total: number): number[] {
  const sharers = members.filter(({ replicas }) => replicas === undefined).length
  if (sharers === members.length) return members.map(() => 1)
  const left = Math.max(
    members.reduce((rest, { replicas = 0 }) => rest - replicas, total),
    0,
  )
  let served = 0
  return members.map(({ replicas }) =>
    Math.max(replicas ?? Math.floor(left / sharers) + (served++ < left % sharers ? 1 : 0), 0),
  )
}

function stepsToState({ name: cluster, state, live }: Member): StoryStep[] {
  const yaml = live?.trim() ? live : undefined
  const last = {
    healthy: 'report',
    behind: 'lag',
    'not-applied': 'refuse',
    'just-created': undefined,
  } as const
  const kind = last[state]
  return [
    ...(yaml ? [{ kind: 'editMember' as const, cluster, yaml }] : []),
    ...(kind ? [{ kind, cluster, ...(yaml && kind !== 'refuse' && { yaml }) }] : []),
  ]
}

/** `replicas` gives the template's count, which members without a count of their own shared. */
export function fleetOf(
  { fleet, members, componentGate = false }: SavedFleet,
  replicas: () => number | undefined,
): StoredFleet {
  if (fleet) return fleet
  if (!members) return { ...defaultFleet, componentGate }
  const weights = weightsOf(members, replicas() ?? 0)
  const isPlain = members.every(({ state, live }) => state === 'healthy' && !live?.trim())
  return {
    ...defaultFleet,
    componentGate,
    clusters: members.map(({ name }, index) => ({ name, weight: weights[index] ?? 0 })),
    story: isPlain ? 'rollout' : members.flatMap(stepsToState),
  }
}
