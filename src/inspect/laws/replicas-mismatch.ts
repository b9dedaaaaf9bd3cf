// Finds a count that ReviseReplica writes and GetReplicas does not read back.
// A cluster then runs another number of replicas than the scheduler gave it.
//
//   obj.spec.size = count    -- and GetReplicas reads `spec.replicas`
import { formatPath, isObject } from '../../kube/json.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import type { Law, Violation } from '../rule.ts'
import { firstDifference } from '../search/difference.ts'
import type { Trial } from '../search/input.ts'

export const replicasMismatch: Law = {
  id: 'replicas-mismatch',
  title: 'The count does not come back',
  lesson: 'GetReplicas must read what ReviseReplica wrote, or the clusters together run too many or too few.',
  operations: ['ReviseReplica'],
  echoes: ['wrong-level', 'not-in-schema', 'pruned-field', 'near-name'],
  *check(script) {
    if (!script.subject.sources.InterpretReplica) return
    const given = script.starts.filter(({ origin }) => origin !== 'generated')
    const [first] = given.flatMap((trial) => mismatchOn(script, trial) ?? [])
    // A guess may have switched the revision off, so it counts only if the count comes back for no generated object.
    const guesses = first ? [] : script.passing.filter(({ origin }) => origin === 'generated')
    const isAlways = guesses.length > 0 && [...given, ...guesses].every((trial) => mismatchOn(script, trial))
    const violation = first ?? (isAlways && guesses[0] ? mismatchOn(script, guesses[0]) : undefined)
    if (violation) yield violation
  },
}

function mismatchOn(script: ReviewedScript, { name, args: { desired } }: Trial): Violation | undefined {
  const reader = script.subject.sources.InterpretReplica?.text ?? ''
  const countOf = (object: unknown): unknown =>
    isObject(object)
      ? script.budget.run('InterpretReplica', reader, { desired: object }).results?.replica
      : undefined
  // A multiple of the present count fits a workload that grows in groups, or has a least size.
  const replicas = 2 * Math.max(1, Number(countOf(desired) ?? 1))
  const trial = script.trial(`${name} and a count of ${replicas}`, { desired, replicas })
  const revised = trial.run.results?.revised
  const count = countOf(revised)
  if (count === undefined || count === replicas) return undefined
  const path = firstDifference(desired, revised)?.path ?? []
  return {
    range: script.blame(trial, path),
    message: `After ReviseReplica with ${replicas}, GetReplicas gives ${count}, because ${path.length > 0 ? `it changed \`${formatPath(path)}\`` : 'it changed nothing'}.`,
    shownBy: trial,
    story: { name: 'scale', step: 0, componentGate: false },
  }
}
