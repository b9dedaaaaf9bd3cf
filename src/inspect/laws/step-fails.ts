// Finds a script that fails on a step of the user's own story, such as a status that they typed.
// A control plane would make the same call.
//
//   ready = ready + item.status.ready    -- and a step reports `ready: many`
import { causeOfFailure, statementOn } from '../evidence/failures.ts'
import { firstFaultInStories } from '../evidence/story-faults.ts'
import { nilSuspect } from '../fixes/culprit.ts'
import type { Law } from '../rule.ts'
import { reasonOf } from '../search/difference.ts'

export const stepFails: Law = {
  id: 'step-fails',
  title: 'The script fails in your story',
  lesson: 'A control plane makes the same call at that step.',
  runsAllScripts: true,
  check: (script) =>
    firstFaultInStories(script, ({ story, error, runs, args, cluster }) => {
      const run = runs.at(-1)
      if (story.name || !run?.error || error?.timedOut || !['raised', 'rejected'].includes(run.error.stage))
        return undefined
      const { source } = script
      return {
        range: source.rangeFor(statementOn(source, run.error.line)),
        message: `At step ${story.step}, the script fails${cluster ? ` for ${cluster}` : ''} (${reasonOf(run)}).`,
        fails: true,
        cause: causeOfFailure(source, run, nilSuspect(source, run.error, args)?.node),
      }
    }),
}
