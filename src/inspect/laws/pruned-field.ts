// Finds a field of a returned object that the target's CRD does not declare.
// The API server drops it without an error.
//
//   obj.status[item.clusterName] = item.status
import { formatPath } from '../../kube/json.ts'
import { nearest } from '../../text/nearest.ts'
import { causeOf } from '../fixes/culprit.ts'
import type { Law, Violation } from '../rule.ts'
import { isAccess } from '../source/nodes.ts'
import { didYouMean } from '../wording.ts'

export const prunedField: Law = {
  id: 'pruned-field',
  title: 'The API server prunes part of the result',
  lesson: 'What the CRD does not declare is dropped without an error.',
  operations: ['Retain', 'ReviseReplica', 'AggregateStatus'],
  async check(script) {
    const { source, subject } = script
    if (!subject.schema) return []
    const { storedResults } = await import('../evidence/stored-results.ts')
    return storedResults(script).flatMap(({ trial, pruned }) => {
      const recording = pruned.length > 0 ? script.record(trial) : undefined
      return pruned.map(({ path, known }): Violation => {
        const node = recording?.writeOf(path)?.node
        return {
          range: source.rangeFor(node ?? recording?.exit),
          message: `The API server would prune \`${formatPath(path)}\`, which the CRD does not declare${didYouMean(nearest(String(path.at(-1)), known))}`,
          // Where the script spells the field out, `not-in-schema` has said so.
          cause: isAccess(node) ? causeOf(source, node) : undefined,
          shownBy: trial,
        }
      })
    })
  },
}
