import type { JsonObject } from '../../kube/json.ts'
import { pod } from './pod.ts'
import { asSent, type BuiltInKind, labels, oneFailed, status, twoMembers } from './row.ts'

const UID_LABEL = 'batch.kubernetes.io/controller-uid'
const jobLabels = { [UID_LABEL]: '5c1e4a7b' }
const finished = (type: string): JsonObject => ({ active: null, conditions: [{ type, status: 'True' }] })
const complete = status({ ...finished('Complete'), succeeded: 3, completionTime: '2026-01-05T08:09:00Z' })

export const batch: Record<string, BuiltInKind> = {
  Job: {
    typical: {
      spec: {
        parallelism: 3,
        completions: 3,
        selector: { matchLabels: jobLabels },
        template: { metadata: { labels: { ...labels, ...jobLabels } }, spec: pod },
      },
      status: { active: 3, startTime: '2026-01-05T08:00:00Z' },
    },
    alwaysSet: [
      ...['spec.selector', 'spec.selector.matchLabels', 'spec.template', 'spec.template.metadata.labels'],
      ...['spec.parallelism', 'spec.backoffLimit', 'spec.completionMode', 'spec.suspend'],
    ],
    memberFields: ['spec.selector', 'spec.template.metadata.labels'],
    generation: 'spec',
    status: {},
    immutable: ['selector', 'template', 'completions', 'completionMode'],
    templates: asSent({
      spec: { selector: null, template: { metadata: { labels: { [UID_LABEL]: null } } } },
    }),
    capped: { 'a Job with fewer completions than parallelism': { spec: { completions: 2 } } },
    members: {
      ...oneFailed({ ...finished('Failed'), succeeded: 1, failed: 2 }),
      'two members that are complete': [complete, complete],
    },
  },
  CronJob: {
    typical: {
      spec: {
        schedule: '0 * * * *',
        jobTemplate: { spec: { template: { metadata: { labels }, spec: pod } } },
      },
      status: { lastScheduleTime: '2026-01-05T08:00:00Z', lastSuccessfulTime: '2026-01-05T08:02:00Z' },
    },
    alwaysSet: [
      ...['spec.schedule', 'spec.concurrencyPolicy', 'spec.suspend'],
      ...['spec.jobTemplate', 'spec.jobTemplate.spec', 'spec.jobTemplate.spec.template'],
    ],
    generation: 'spec',
    status: {},
    optional: 'active lastScheduleTime lastSuccessfulTime',
    members: twoMembers({
      active: [{ kind: 'Job', name: 'web-29459' }],
      lastScheduleTime: '2026-01-05T09:00:00Z',
    }),
  },
}
