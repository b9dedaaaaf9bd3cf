import { dequal } from 'dequal/lite'
import * as v from 'valibot'
import { type PlainFleet, policiesFor, starterFleet } from '../fleet/starter.ts'
import { type StoredFleet, type StoryStep, storedFleetSchema } from '../fleet/stored.ts'
import type { KarmadaWorkspace } from './workspace.ts'

const count = v.pipe(v.number(), v.integer())

/** The step that leads to each state that a member could be in. */
const stepsToState = {
  healthy: 'report',
  behind: 'lag',
  'not-applied': 'refuse',
  'just-created': undefined,
} as const

const member = v.object({
  name: v.string(),
  state: v.picklist(['healthy', 'behind', 'not-applied', 'just-created']),
  replicas: v.optional(count),
  live: v.optional(v.string()),
})
type Member = v.InferOutput<typeof member>

/** Format 1 had `members` and `componentGate`. Format 2 added a `fleet` of names and weights, which outranks them. */
export const olderFleetSchema = v.object({
  members: v.optional(v.array(member)),
  componentGate: v.optional(v.boolean(), false),
  fleet: v.optional(
    v.object({
      ...storedFleetSchema.entries,
      type: v.picklist(['Duplicated', 'Divided']),
      clusters: v.array(v.object({ name: v.string(), weight: count })),
      propagateDeps: v.boolean(),
    }),
  ),
})

/** Members with a count of their own kept it. The others shared the rest of the template's, the first ones taking the remainder. */
function weightsOf(members: Member[], { samples }: KarmadaWorkspace): PlainFleet['clusters'] {
  const sharers = members.filter(({ replicas }) => replicas === undefined)
  // No script can run while work is opened, so the template's count is its first `replicas`, or else the one typed beside it.
  const total = Number(
    /\breplicas"?: *(\d+)/.exec(samples.desired || samples.observed)?.[1] ?? samples.replicas,
  )
  const left = members.reduce((rest, { replicas = 0 }) => rest - replicas, total)
  const shareOf = (each: Member): number =>
    sharers.length === members.length ? 1 : Math.ceil((left - sharers.indexOf(each)) / sharers.length)
  return members.map((each) => ({ name: each.name, weight: Math.max(each.replicas ?? shareOf(each), 0) }))
}

function stepsOf({ name: cluster, state, live }: Member): StoryStep[] {
  const typed = live?.trim() ? { yaml: live } : undefined
  const kind = stepsToState[state]
  return [
    ...(typed ? [{ kind: 'editMember' as const, cluster, ...typed }] : []),
    ...(kind ? [{ kind, cluster, ...(kind !== 'refuse' && typed) }] : []),
  ]
}

/** The same fleet as a policy and Clusters. */
export function migrateFleet(
  { fleet, members, componentGate }: v.InferOutput<typeof olderFleetSchema>,
  workspace: KarmadaWorkspace,
): StoredFleet | undefined {
  if (!fleet && !members) return componentGate ? { componentGate, story: 'rollout' } : undefined
  const isPlain = members?.every(({ state, live }) => state === 'healthy' && !live?.trim())
  const { type, clusters, propagateDeps, ...kept } = fleet ?? {
    ...starterFleet,
    clusters: weightsOf(members ?? [], workspace),
    componentGate,
    story: isPlain ? ('rollout' as const) : (members ?? []).flatMap(stepsOf),
  }
  const plain = { type, clusters, propagateDeps }
  return dequal(plain, starterFleet)
    ? kept
    : { ...kept, policies: policiesFor(workspace.draft.target, plain) }
}
