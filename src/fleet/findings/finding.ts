import type { ScriptFinding } from '../../karmada/context.ts'
import type { Draft } from '../../karmada/model.ts'
import type { Path } from '../../kube/json.ts'
import type { FindingId } from '../../text/finding-ids.ts'
import { type FleetCall, failedAt } from '../control-plane/state.ts'
import { placeWriting } from '../script-place.ts'
import { samplesOf } from '../step-samples.ts'
import type { StoryName } from '../stored.ts'
import { stories } from '../stories/stories.ts'

export type StoryFindingId = FindingId<'fleet'>

/** Where the Fleet tab shows a finding. Without a `name`, it is in the user's own steps. */
export interface StoryPlace {
  name?: StoryName
  step: number
  componentGate: boolean
}

export interface StoryFinding extends ScriptFinding {
  id: StoryFindingId
  story: StoryPlace
}

/** What is wrong, and the field in the script's result that it is about. */
export interface Fault {
  id: StoryFindingId
  message: string
  /** Absent: a warning. */
  severity?: 'info'
  path?: Path
}

export function findingAt(draft: Draft, call: FleetCall, story: StoryPlace, fault: Fault): StoryFinding {
  const { operation, args } = call
  const { id, message, severity = 'warning', path = [] } = fault
  const keys = path.filter((key) => typeof key === 'string')
  return {
    id,
    severity,
    operation,
    message,
    range: failedAt(call) ?? placeWriting(draft.scripts[operation] ?? '', operation, keys),
    provokedBy: samplesOf(args),
    provocation: story.name ? `the story "${stories[story.name].title}"` : `step ${story.step} of your story`,
    story,
  }
}
