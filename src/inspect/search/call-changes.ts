// The changes that are no one field's: other clusters, another count, a member in another state.
import { objectInputsOf } from '../../karmada/inputs/arguments.ts'
import type { Operation } from '../../karmada/operations.ts'
import type { StatusItem } from '../../karmada/types.ts'
import type { JsonObject } from '../../kube/json.ts'
import { emptyStatus, failingMembers, laggingMember } from '../../resource/members.ts'
import type { Call, Change } from './input.ts'
import { withReport } from './starts.ts'
import type { Subject } from './subject.ts'

const MAX_CLUSTERS = 4

type Cluster = { item: StatusItem; member?: JsonObject }

/** Karmada sorts the items by their cluster's name, so they are named after their place. */
function ofClusters(holder: string, change: (clusters: Cluster[]) => Cluster[] | undefined): Change {
  return {
    holder,
    words: '',
    apply({ args, members }) {
      const clusters = change((args.items ?? []).map((item, index) => ({ item, member: members?.[index] })))
      if (clusters && clusters.length > MAX_CLUSTERS) return undefined
      const items = clusters?.map(({ item }, index) => ({ ...item, clusterName: `member${index + 1}` }))
      return { args: { ...args, items }, members: members && clusters?.map(({ member }) => member) }
    },
  }
}

const silent: Cluster = { item: { clusterName: '', health: 'Unknown' } }
const refused: Cluster = { item: { ...silent.item, appliedMessage: 'Failed to apply' } }
const applied: Cluster = { item: { ...silent.item, applied: true } }

const clusterChanges = [
  ofClusters('a binding with no status items yet', () => undefined),
  ofClusters('an empty list of status items', () => []),
  ofClusters('a first cluster that has not reported', (all) => [silent, ...all]),
  ofClusters('a last cluster that has not reported', (all) => [...all, applied]),
  ofClusters('a single cluster that has not reported', () => [silent]),
  ofClusters('a cluster where the object was not applied', (all) => [...all, refused]),
  ofClusters('a single cluster', (all) => all.slice(-1)),
  ofClusters('one more cluster', (all) => [...all, ...all.slice(0, 1)]),
  ofClusters('the clusters in the other order', (all) => all.toReversed()),
  ofClusters('an unhealthy cluster', (all) =>
    all.map((each) =>
      each === all.at(-1) ? { ...each, item: { ...each.item, health: 'Unhealthy' } } : each,
    ),
  ),
]

/** Changes one member, or all, and reflects each anew. Gives nothing if no member could be changed. */
export function withMembers(
  subject: Subject,
  { args, members = [] }: Call,
  which: number | 'all',
  change: (member: JsonObject) => JsonObject | undefined,
): Call | undefined {
  const next = members.map((member, index) =>
    member && (which === 'all' || which === index) ? (change(member) ?? member) : member,
  )
  if (next.every((member, index) => member === members[index])) return undefined
  const items = args.items?.map((item, index) => {
    const member = next[index]
    return member && member !== members[index] ? withReport(subject, item, member) : item
  })
  return { args: { ...args, items }, members: next }
}

export function callChanges(subject: Subject, operation: Operation, { args, members }: Call): Change[] {
  const { root } = subject.kind
  const status = emptyStatus(subject.kind)
  const states: [words: string, change: (object: JsonObject) => JsonObject | undefined][] = [
    ['with an empty status', (object) => status && { ...object, status }],
    ['in trouble', (object) => (object.status === undefined ? undefined : failingMembers(object, root)[0])],
    ['with a spec that its controller has not seen', laggingMember],
  ]
  const ofObjects = objectInputsOf(operation).flatMap((input) =>
    // Only a member's object has a controller.
    states.slice(0, input === 'observed' ? undefined : 1).map(
      ([words, change]): Change => ({
        holder: 'an object',
        words,
        apply(call) {
          const object = call.args[input]?.status === undefined ? undefined : change(call.args[input])
          return object && { ...call, args: { ...call.args, [input]: object } }
        },
      }),
    ),
  )
  const last = members?.findLastIndex(Boolean) ?? -1
  const ofMembers = (last < 0 ? [] : ([last, 'all'] as const)).flatMap((which) =>
    states.map(
      ([words, change]): Change => ({
        holder: which === 'all' ? 'all clusters' : 'a cluster',
        words,
        apply: (call) => withMembers(subject, call, which, change),
      }),
    ),
  )
  const ofCount = (args.replicas === undefined ? [] : [0, 1]).map(
    (replicas): Change => ({
      holder: `a count of ${replicas}`,
      words: '',
      apply: (call) => ({ args: { ...call.args, replicas } }),
    }),
  )
  return [...(operation === 'AggregateStatus' ? clusterChanges : []), ...ofObjects, ...ofMembers, ...ofCount]
}
