// Finds a count that ReviseReplica writes and GetReplicas does not read back.
// A cluster then runs another number of replicas than the scheduler gave it.
//
//   obj.spec.size = count    -- and GetReplicas reads `spec.replicas`
import { formatPath, isObject, type Path } from '../../kube/json.ts'
import { stepsOf } from '../../resource/steps.ts'
import { countRole } from '../../resource/vocabulary.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import type { Law, Violation } from '../rule.ts'
import { differences, firstDifference, show } from '../search/difference.ts'
import type { Trial } from '../search/input.ts'

export const replicasMismatch: Law = {
  id: 'replicas-mismatch',
  title: 'The count does not come back',
  lesson: 'GetReplicas must read what ReviseReplica wrote, or the clusters together run too many or too few.',
  operations: ['ReviseReplica'],
  echoes: ['wrong-level', 'not-in-schema', 'pruned-field', 'near-name'],
  *check(script) {
    if (!script.subject.sources.InterpretReplica) return
    yield* strayWrites(script)
    const mismatches = script.starts.map((start) => mismatchOn(script, start))
    // An object may have nothing to revise, or have that switched off. Then some other object must get its count.
    const isNeverRevised = (): boolean =>
      script.passing.every((trial) => mismatchOn(script, trial)?.path.length === 0)
    const mismatch =
      mismatches.find((each) => each?.path.length) ??
      (mismatches[0] && isNeverRevised() ? mismatches[0] : undefined)
    if (!mismatch) return
    const { trial, count, path } = mismatch
    yield {
      range: script.blame(trial, path),
      message: `After ReviseReplica with ${trial.args.replicas}, GetReplicas gives ${count}, because the revision changed ${path.length > 0 ? `\`${formatPath(path)}\`` : 'nothing'}.`,
      shownBy: trial,
      story: { name: 'scale', step: 0, componentGate: false },
    }
  },
}

/** A limit or another count may well follow the count. Any other setting of the user's object must stay. */
function* strayWrites(script: ReviewedScript): Generator<Violation> {
  const read = script.subject.sources.InterpretReplica?.flow.inputs.desired
  for (const trial of script.starts.filter(({ origin }) => origin !== 'generated')) {
    const changes = [...differences(trial.args.desired, trial.run.results?.revised)].filter(
      ({ after }) => after === trial.args.replicas,
    )
    const counts = changes.filter(({ path }) => read?.at(stepsOf(path)))
    for (const { path, before } of counts.length > 0 ? changes : []) {
      const key = String(path.at(-1))
      const isCount =
        countRole(key) ||
        /^m(in|ax)|completions|parallelism/.test(key) ||
        counts.some((count) => count.before === before)
      if (before === undefined || isCount || read?.at(stepsOf(path))) continue
      const message = `Beside the count, this overwrites \`${formatPath(path)}\`, which was ${show(before)}.`
      yield { range: script.blame(trial, path), message, shownBy: trial }
    }
  }
}

interface Mismatch {
  trial: Trial
  count: unknown
  /** The first field that was revised. Empty if none was. */
  path: Path
}

function mismatchOn(script: ReviewedScript, { name, args: { desired } }: Trial): Mismatch | undefined {
  const reader = script.subject.sources.InterpretReplica?.text ?? ''
  const countOf = (object: unknown): unknown =>
    isObject(object)
      ? script.budget.run('InterpretReplica', reader, { desired: object }).results?.replica
      : undefined
  const present = Math.max(1, Number(countOf(desired) ?? 1))
  // A workload may grow in groups, or have a least or a greatest size, so one count of the two is enough.
  const mismatches = [2 * present, Math.ceil(present / 2)]
    .filter((replicas) => replicas !== present)
    .map((replicas) => {
      const trial = script.trial(`${name} and a count of ${replicas}`, { desired, replicas })
      const revised = trial.run.results?.revised
      const count = countOf(revised)
      return count === undefined || count === replicas
        ? undefined
        : { trial, count, path: firstDifference(desired, revised)?.path ?? [] }
    })
  return mismatches.every(Boolean) ? mismatches[0] : undefined
}
