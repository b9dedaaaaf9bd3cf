import type { Row } from '../../inspect/describe/row.ts'
import { NOW } from '../../inspect/search/budget.ts'
import { differences } from '../../inspect/search/difference.ts'
import { samplesOf, type Trial } from '../../inspect/search/input.ts'
import type { Subject } from '../../inspect/search/subject.ts'
import { coveringMore } from '../../inspect/search/suggest.ts'
import { recordCase } from '../../karmada/cases/record.ts'
import type { TestCase } from '../../karmada/model.ts'
import { type Operation, operations } from '../../karmada/operations.ts'
import { runScript } from '../../karmada/run.ts'
import { type JsonObject, withIn } from '../../kube/json.ts'
import { groupBy } from '../../text/collections.ts'

/** A year, a month, a day, an hour, a minute and a second. */
const LATER = NOW + ((397 * 24 + 1) * 3600 + 61) * 1000

/** What the clock decides is left out of the comparison, so that the case still passes tomorrow. */
function lastingResults(
  { sources, release }: Subject,
  operation: Operation,
  { args, run }: Trial,
): JsonObject | undefined {
  const later = runScript(operation, sources[operation]?.text ?? '', args, { release, now: LATER })
  const moving = [...differences(run.results, later.results)].map(({ path }) => path)
  const canExclude =
    operations[operation].changesObject &&
    moving.every((path) => path.length > 1 && typeof path.at(-1) === 'string')
  if (moving.length > 0 && !canExclude) return undefined
  return moving.reduce(
    (results, path) => withIn(results, path, '{{EXCLUDE}}') as JsonObject,
    run.results ?? {},
  )
}

function nameOf(operation: Operation, [{ subject, does }, ...others]: [Row, ...Row[]]): string {
  if (operation === 'InterpretHealth')
    return ['otherwise', 'always'].includes(subject) ? `${subject} ${does}` : `${does} when ${subject}`
  const first = operation === 'AggregateStatus' ? `${subject}: ${does}` : `${subject} ${does}`
  return others.length > 0 ? `${first}, and ${others.length} more` : first
}

export function suiteOf(subject: Subject, operation: Operation, rows: Row[], trials: Trial[]): TestCase[] {
  const answered = rows.filter(({ shownBy }) => shownBy.run.results)
  // Rows that differ only in the field that was varied are all shown by any one of their inputs.
  const courseOf = ({ shownBy }: Row): unknown =>
    operation === 'InterpretHealth' || operation === 'Retain' || operation === 'AggregateStatus'
      ? shownBy
      : String(shownBy.run.trace?.reached)
  const ofRows = groupBy(answered, courseOf).map((same) => ({
    ...same[0].shownBy,
    name: nameOf(operation, same),
  }))
  return [...ofRows, ...coveringMore(ofRows, trials)].flatMap((trial) => {
    const results = lastingResults(subject, operation, trial)
    return results ? recordCase(trial.name, operation, samplesOf(trial), results) : []
  })
}
