import type { Json } from '../../../kube/json.ts'
import { formatTime } from '../../go-types/decode.ts'
import { has } from '../../releases.ts'
import { type Rule, type Rules, reports, sums, typed } from './rule.ts'
import { aggregated, reflected } from './status.ts'

interface JobStatus {
  conditions?: { type: string; status: string }[]
  startTime?: string
  completionTime?: string
}

const holding = ({ conditions = [] }: JobStatus): string[] =>
  conditions.filter(({ status }) => status === 'True').map(({ type }) => type)

const outcomeOf = (status: JobStatus): string | undefined =>
  holding(status).find((type) => type === 'Complete' || type === 'Failed')

/** Reprinted times are all in UTC, so they sort as text. */
const timesOf = <Key extends string>(members: Partial<Record<Key, string>>[], key: Key): string[] =>
  members.flatMap((member) => member[key] ?? []).sort()

export const jobStatus: Rules = {
  InterpretStatus: ({ object }) => ({ status: reflected(object, 'JobStatus') }),

  AggregateStatus(call) {
    const { object, items = [], release } = call
    const before = typed<{ status: JobStatus }>(object, 'Job').status
    if (outcomeOf(before)) return { aggregatedStatus: object }

    const members = reports<JobStatus>(items, 'JobStatus')
    const everywhere = (found: readonly unknown[]): boolean =>
      found.length > 0 && found.length === items.length
    const now = formatTime(call.now)
    const conditions: Json[] = []
    const add = (type: string, reason: string, message: string): void => {
      conditions.push({ type, status: 'True', lastProbeTime: now, lastTransitionTime: now, reason, message })
    }

    const failed = members
      .filter((member) => outcomeOf(member) === 'Failed')
      .map(({ clusterName }) => clusterName)
    if (failed.length) add('Failed', 'JobFailed', `Job executed failed in member clusters ${failed.join()}`)
    if (everywhere(members.filter((member) => outcomeOf(member) === 'Complete'))) {
      add('Complete', 'Completed', 'Job completed')
      const met = members.filter((member) => holding(member).includes('SuccessCriteriaMet'))
      if (everywhere(met) && has(release, 'successCriteriaMet')) {
        add('SuccessCriteriaMet', 'CompletionsReached', 'All member clusters have met success criteria')
      }
    }

    const starts = timesOf(members, 'startTime')
    const completions = timesOf(members, 'completionTime')
    const waitsForAll = has(release, 'jobStartWaitsForAll')
    return aggregated(call, {
      ...sums(members, ['active', 'succeeded', 'failed']),
      conditions,
      startTime: waitsForAll ? (before.startTime ?? (everywhere(starts) ? starts[0] : undefined)) : starts[0],
      completionTime: everywhere(completions) ? completions.at(-1) : undefined,
    })
  },
}

export const aggregateCronJob: Rule = (call) => {
  const members = reports<{ active?: Json[]; lastScheduleTime?: string; lastSuccessfulTime?: string }>(
    call.items,
    'CronJobStatus',
  )
  return aggregated(call, {
    active: members.flatMap(({ active = [] }) => active),
    lastScheduleTime: timesOf(members, 'lastScheduleTime').at(-1),
    lastSuccessfulTime: timesOf(members, 'lastSuccessfulTime').at(-1),
  })
}
