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

export const stepsOf = ({ story }: StoredFleet, first = 'member1'): StoryStep[] =>
  typeof story === 'string' ? stories[story].steps(first) : story
