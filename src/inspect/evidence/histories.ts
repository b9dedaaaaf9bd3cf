// Short histories of a fleet. The template keeps the status of each moment for the next, as in a control plane.
import type { JsonObject } from '../../kube/json.ts'
import { generationOf, mapAt, withMetadata } from '../../kube/objects.ts'
import { laggingMember } from '../../resource/members.ts'
import { oncePer } from '../../text/collections.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import { differences } from '../search/difference.ts'
import type { Trial } from '../search/input.ts'
import { search } from '../search/search.ts'
import type { Subject } from '../search/subject.ts'
import {
  aggregate,
  atGeneration,
  failedLike,
  type Members,
  newTemplate,
  statusAfter,
  wellReporter,
} from './aggregation.ts'

const MAX_EVENTS = 3
/** The template has been edited before, so a member that joins counts from a lower number. */
const FIRST_GENERATION = 5

interface Cluster {
  /** Its own generation, once it has the present template. */
  generation: number
  state: 'well' | 'failing' | 'unreported' | 'on an older template' | 'yet to observe the template'
}

interface Fleet {
  generation: number
  clusters: Cluster[]
}

const withLast = (fleet: Fleet, change: (cluster: Cluster) => Cluster): Fleet => ({
  ...fleet,
  clusters: fleet.clusters.map((cluster) => (cluster === fleet.clusters.at(-1) ? change(cluster) : cluster)),
})

function edited({ generation, clusters }: Fleet, state: Cluster['state']): Fleet {
  const raised = clusters.map((cluster) => ({ ...cluster, generation: cluster.generation + 1 }))
  return withLast({ generation: generation + 1, clusters: raised }, (cluster) => ({ ...cluster, state }))
}

const events: Record<string, (fleet: Fleet) => Fleet> = {
  'an edit that has not reached one cluster': (fleet) => edited(fleet, 'on an older template'),
  'an edit that one cluster has not observed': (fleet) => edited(fleet, 'yet to observe the template'),
  'an edit for which one cluster has not reported': (fleet) => edited(fleet, 'unreported'),
  'a cluster joins': (fleet) => ({
    ...fleet,
    clusters: [...fleet.clusters, { generation: 1, state: 'unreported' }],
  }),
  'an edit inside a member': (fleet) =>
    withLast(fleet, (cluster) => ({ ...cluster, generation: cluster.generation + 3 })),
  'a cluster leaves': (fleet) => ({
    ...fleet,
    clusters: fleet.clusters.slice(0, Math.max(1, fleet.clusters.length - 1)),
  }),
  'a cluster fails': (fleet) => withLast(fleet, (cluster) => ({ ...cluster, state: 'failing' })),
}

export interface History {
  events: string[]
  fleet: Fleet
  /** The aggregation before the last event, right after it, and once all members are well and current again. */
  before?: Trial
  during: Trial
  after: Trial
  /** The same members as in `after`, for a template that has had no status. */
  fresh: Trial
}

/** Whether a member is not known to run the present template. */
export const isBehind = ({ fleet }: History): boolean =>
  fleet.clusters.some(({ state }) => state !== 'well' && state !== 'failing')

export function claimsCurrent(trial: Trial): boolean {
  return Number(statusAfter(trial)?.observedGeneration) >= generationOf(trial.args.desired ?? {})
}

function memberOf(
  subject: Subject,
  { generation, state }: Cluster,
  ofTemplate: number,
): JsonObject | undefined {
  const well = wellReporter(subject)
  if (state === 'unreported') return undefined
  if (state === 'on an older template') return atGeneration(well, generation + 1, ofTemplate - 1)
  if (state === 'well') return atGeneration(well, generation, ofTemplate)
  if (state === 'failing') return failedLike(subject, atGeneration(well, generation, ofTemplate))[0]
  const lagging = laggingMember(atGeneration(well, generation - 1, ofTemplate))
  const status = mapAt(lagging, 'status')
  return 'generation' in status ? { ...lagging, status: { ...status, generation } } : lagging
}

/** Each member is made once, since it is then also reflected once. */
const madeFor = oncePer((_: Subject) => new Map<string, JsonObject | undefined>())

const membersOf = ({ subject }: ReviewedScript, { generation, clusters }: Fleet): Members =>
  clusters.map((cluster) => {
    const [made, key] = [madeFor(subject), JSON.stringify([cluster, generation])]
    if (!made.has(key)) made.set(key, memberOf(subject, cluster, generation))
    return made.get(key)
  })

function play(script: ReviewedScript, names: string[], fleet: Fleet, before?: Trial): History {
  const blank = withMetadata(newTemplate(script), { generation: fleet.generation })
  const following = (trial: Trial | undefined): JsonObject =>
    trial?.run.results ? { ...blank, status: statusAfter(trial) ?? {} } : blank
  const told = names.length > 0 ? ` after ${names.join(', then ')}` : ''
  const during = aggregate(script, `a fleet${told}`, membersOf(script, fleet), following(before))
  const settled = membersOf(script, {
    ...fleet,
    clusters: fleet.clusters.map((each) => ({ ...each, state: 'well' })),
  })
  const after = aggregate(script, `a fleet that is well and current${told}`, settled, following(during))
  return {
    events: names,
    fleet,
    before,
    during,
    after,
    fresh: aggregate(script, 'a new fleet', settled, blank),
  }
}

/** The shortest first. A history is continued only if it left a trace in the status that none before it had. */
export const historiesOf: (script: ReviewedScript) => History[] = oncePer((script) => {
  type Start = Pick<History, 'events' | 'fleet' | 'before'>
  const cluster: Cluster = { generation: FIRST_GENERATION, state: 'well' }
  const first: Start = {
    events: [],
    fleet: { generation: FIRST_GENERATION, clusters: [cluster, { ...cluster }] },
  }
  const { tried } = search<Start, History>(
    {
      starts: [first],
      keyOf: (start) => start.events.join(),
      run: (start) => play(script, start.events, start.fleet, start.before),
      marksOf: ({ after, fresh }) => [
        'played',
        ...[...differences(statusAfter(fresh), statusAfter(after))].map(({ path }) => path.join()),
      ],
      changesOf: (_, { during }) =>
        Object.entries(events).map(
          ([name, happen]) =>
            (start: Start) =>
              start.events.length < MAX_EVENTS
                ? { events: [...start.events, name], fleet: happen(start.fleet), before: during }
                : undefined,
        ),
    },
    script.budget,
    { patience: 0 },
  )
  return tried
    .map(({ outcome }) => outcome)
    .filter(({ during, after, fresh }) => [during, after, fresh].every(statusAfter))
})
