import type { StoryCall } from '../../fleet/findings/story-calls.ts'
import { playStories } from '../../fleet/findings/story-calls.ts'
import { stories } from '../../fleet/stories/stories.ts'
import type { Path } from '../../kube/json.ts'
import { oncePer } from '../../text/collections.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import type { Subject, Violation } from '../rule.ts'
import { healthyMember } from '../search/explore.ts'

/** What is wrong with one call, and the field of its result that it is about. */
export type StoryFault = Omit<Violation, 'range'> & { path?: Path } & Partial<Pick<Violation, 'range'>>

const playedFor = oncePer((subject: Subject, { fleet }: ReviewedScript) =>
  playStories(subject.context, fleet, () => healthyMember(subject)),
)

/** The first of the script's calls in the fleet's stories with which a law finds fault. */
export async function firstFaultInStories(
  script: ReviewedScript,
  judge: (call: StoryCall) => StoryFault | undefined,
): Promise<Violation[]> {
  const { calls, stopped } = await playedFor(script.subject, script)
  if (stopped) script.notChecked.push({ id: 'fleet-not-run', message: `The fleet’s stories: ${stopped}` })
  for (const call of calls.filter(({ operation }) => operation === script.operation)) {
    const fault = judge(call)
    if (!fault) continue
    const { args, story } = call
    const { path = [], range = script.blame(call, path), ...rest } = fault
    const name = story.name ? `the story "${stories[story.name].title}"` : `step ${story.step} of your story`
    return [{ ...rest, range, story, shownBy: { name, args, origin: 'generated' } }]
  }
  return []
}
