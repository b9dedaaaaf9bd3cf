// Finds a script that raises an error on one of the user's live objects, for another reason than a missing field.
// A control plane makes the same call.
//
//   return 2 * obj.spec.size    -- with `size: large`
import { failuresLacking, violationFor } from '../evidence/failures.ts'
import type { Law } from '../rule.ts'

export const sampleFails: Law = {
  id: 'sample-fails',
  title: 'The script fails on a sample',
  lesson: 'A control plane makes the same call for that object.',
  check: (script) =>
    failuresLacking(script, undefined)
      .filter(({ trial }) => trial.origin === 'sample' && trial.run.error?.stage === 'raised')
      .map((failure) => ({ ...violationFor(script, failure), fixes: undefined })),
}
