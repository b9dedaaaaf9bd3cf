// Finds a returned object that the API server would refuse under the target's CRD.
// Karmada retries the write for ever, and the object keeps its old state.
//
//   obj.spec.replicas = tostring(count)
import type { Law, Violation } from '../rule.ts'
import { changesIn, type Trial } from '../search/input.ts'

export const refusedResult: Law = {
  id: 'refused-result',
  title: 'The API server refuses the result',
  lesson: 'Karmada retries the write for ever, and the object keeps its old state.',
  operations: ['Retain', 'ReviseReplica', 'AggregateStatus'],
  async check(script) {
    if (!script.subject.schema) return []
    const { storedResults } = await import('../evidence/stored-results.ts')
    return storedResults(script).flatMap(({ trial, refused }) =>
      refused
        .filter(({ isOfValue }) => trial.origin !== 'generated' || (!isOfValue && isSettled(trial)))
        .map(
          ({ path, reason }): Violation => ({
            range: script.blame(trial, path),
            severity: trial.origin === 'generated' ? 'warning' : 'error',
            message: `The API server would refuse the result for ${trial.name}: ${reason}`,
            shownBy: trial,
          }),
        ),
    )
  },
}

/** A status that is refused only until the members have reported does no harm, so no change may take a value away. */
const isSettled = (trial: Trial): boolean =>
  changesIn(trial).every(({ value, words }) => value !== undefined || words === 'in trouble')
