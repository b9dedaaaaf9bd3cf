import * as v from 'valibot'

export const storyNames = ['rollout', 'scale', 'member-edit', 'failing-member', 'failover'] as const
export const storyStepKinds = [
  'report',
  'fail',
  'lag',
  'editMember',
  'editTemplate',
  'leave',
  'join',
  'refuse',
] as const

export type StoryName = (typeof storyNames)[number]

/** One step of a timeline, as the user gave it. */
export interface StoryStep {
  kind: (typeof storyStepKinds)[number]
  /** Absent: every cluster. */
  cluster?: string
  /** The status or the merge patch. Absent: generated from the samples. */
  yaml?: string
}

/** What a workspace keeps of the Fleet tab. */
export interface StoredFleet {
  /** Policies and Clusters, as YAML. Absent: the starter, which follows the target. */
  policies?: string
  /** Karmada's MultiplePodTemplatesScheduling feature gate. */
  componentGate: boolean
  /** A ready-made story, or the user's own steps. */
  story: StoryName | StoryStep[]
}

export const defaultFleet: StoredFleet = { componentGate: false, story: 'rollout' }

export const storedFleetSchema = v.object({
  policies: v.optional(v.string()),
  componentGate: v.boolean(),
  story: v.union([
    v.picklist(storyNames),
    v.array(
      v.object({
        kind: v.picklist(storyStepKinds),
        cluster: v.optional(v.string()),
        yaml: v.optional(v.string()),
      }),
    ),
  ]),
})

/** The fleet without the statuses and patches that the user typed, for a link that leaves inputs out. */
export const withoutTypedSteps = (fleet: StoredFleet): StoredFleet =>
  typeof fleet.story === 'string'
    ? fleet
    : { ...fleet, story: fleet.story.map(({ kind, cluster }) => ({ kind, cluster })) }
