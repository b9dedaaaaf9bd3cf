// Finds a script that raises an error on an input that can exist and lacks nothing, such as another value of an enum.
// Such a branch is rare, so it tends to be met first in production.
//
//   if RANK[status.phase] > worst then    -- and RANK has no entry for one phase
import { failuresLacking, violationFor } from '../evidence/failures.ts'
import type { Law } from '../rule.ts'

export const validInputFails: Law = {
  id: 'valid-input-fails',
  title: 'The script fails on a valid input',
  lesson: 'A script must answer for every object that can exist.',
  echoes: ['undefined-name', 'newer-release', 'dialect-trap', 'near-name'],
  check: (script) =>
    failuresLacking(script, undefined)
      .filter(({ trial }) => trial.origin === 'generated' && trial.run.error?.stage === 'raised')
      .map((failure) => ({ ...violationFor(script, failure), fixes: undefined })),
}
