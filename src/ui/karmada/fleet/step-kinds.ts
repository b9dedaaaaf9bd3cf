import type { StoryStep } from '../../../fleet/stored.ts'

interface StepKind {
  /** In the list of kinds. */
  name: string
  /** After one cluster's name, and after "All". Absent: the step is about no cluster. */
  verbs?: [one: string, all: string]
  /** What its YAML is. Absent: it has none. */
  takes?: 'status' | 'patch'
}

export const stepKinds: Record<StoryStep['kind'], StepKind> = {
  report: { name: 'A member reports', verbs: ['reports', 'report'], takes: 'status' },
  fail: { name: 'A member reports a failure', verbs: ['fails', 'fail'], takes: 'status' },
  lag: { name: 'A member reports an older generation', verbs: ['lags', 'lag'], takes: 'status' },
  editMember: { name: 'Someone edits a member', verbs: ['is edited', 'are edited'], takes: 'patch' },
  editTemplate: { name: 'The template changes', takes: 'patch' },
  leave: { name: 'A cluster leaves', verbs: ['leaves', 'leave'] },
  join: { name: 'A cluster joins', verbs: ['joins', 'join'] },
  refuse: { name: 'A member refuses the object', verbs: ['refuses it', 'refuse it'] },
}

export function titleOf({ kind, cluster }: StoryStep): string {
  const { verbs } = stepKinds[kind]
  if (!verbs) return 'Template changes'
  return cluster === undefined ? `All ${verbs[1]}` : `${cluster} ${verbs[0]}`
}
