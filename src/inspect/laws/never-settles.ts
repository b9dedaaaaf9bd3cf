// Finds a result that changes although nothing else has: given itself back as the next input, or an hour later.
// Karmada writes each changed result, and each write starts another sync.
//
//   obj.status.ready = (obj.status.ready or 0) + item.status.ready
import { type Operation, operationNames } from '../../karmada/operations.ts'
import type { Args, Run } from '../../karmada/types.ts'
import { getIn, type Json, type Path } from '../../kube/json.ts'
import type { Fix } from '../../text/diagnostic.ts'
import { statementOn } from '../evidence/failures.ts'
import { placesRead } from '../evidence/places-read.ts'
import type { Runner } from '../fixes/prove.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import type { Law, Violation } from '../rule.ts'
import { NOW } from '../search/budget.ts'
import { describeChange, firstDifference, sameOutcome } from '../search/difference.ts'
import type { Trial } from '../search/input.ts'
import { changed } from '../search/places.ts'
import { replace } from '../source/edits.ts'
import { type Access, isAccess, keyOf, literalOf } from '../source/nodes.ts'
import { comesFrom } from '../source/origins.ts'
import type { Source } from '../source/source.ts'

const AN_HOUR_LATER = { now: NOW + 3_600_000 }

export const neverSettles: Law = {
  id: 'never-settles',
  title: 'Result never settles',
  lesson:
    "Each call's output is the next call's input, so every sync writes again. Start from zero, and keep a timestamp until the state changes.",
  // Health may well depend on how long something has lasted.
  operations: operationNames.filter((operation) => operation !== 'InterpretHealth'),
  *check(script) {
    const { operation, source } = script
    if (operation !== 'Retain' && operation !== 'AggregateStatus' && !clockIn(source)) return
    for (const trial of script.passing) yield* secondRound(script, trial)
    // A total that starts from the old one grows only by counts above 0.
    for (const start of script.starts.filter(({ origin }) => origin === 'generated')) {
      const zeros = placesRead(script, start).filter(({ input, value }) => input === 'status' && value === 0)
      const args = zeros.reduce((rest, { input, path }) => changed(rest, input, path, 1), start.args)
      if (zeros.length > 0) yield* secondRound(script, script.trial(start.name, args))
    }
  },
}

/** The next call's input, as the control plane builds it from this call's result. */
function fedBack(operation: Operation, args: Args, { results }: Run): Args {
  if (operation === 'AggregateStatus')
    return changed(args, 'desired', ['status'], getIn(results, ['aggregatedStatus', 'status']))
  if (operation !== 'Retain') return args
  return changed(
    changed(args, 'observed', [], results?.retained),
    'observed',
    ['status'],
    args.observed?.status,
  )
}

/** What Karmada writes: of an aggregated object, only the status. */
function written(run: Run): Run {
  const { results } = run
  if (!results || !(results.aggregatedStatus ?? results.retained ?? results.revised)) return run
  const status: Json = getIn(results, ['aggregatedStatus', 'status']) ?? {}
  return {
    ...run,
    results: results.aggregatedStatus ? { status } : { ...((results.retained ?? results.revised) as object) },
  }
}

const clockIn = (source: Source) =>
  [...source.calls('date'), ...source.calls('time')].find(
    (call) => isAccess(call.base) && source.libraryOf(call.base.base) === 'os',
  )

function* secondRound(script: ReviewedScript, once: Trial): Generator<Violation> {
  const { source, operation } = script
  const args = fedBack(operation, once.args, once.run)
  if (once.run.error) return
  const [first, second] = [written(once.run), written(script.run(args, AN_HOUR_LATER))]
  if (sameOutcome(first, second)) return

  const trial = script.trial(args === once.args ? once.name : 'its own result as the next input', args)
  const path = firstDifference(first.results, second.results)?.path ?? []
  const isClock = sameOutcome(first, written(trial.run))
  const previous = readsOfPrevious(source, path)
  const node = statementOn(source, second.error?.line) ?? (isClock ? clockIn(source) : previous[0])
  const keepsChanging = (run: Runner, given: Args): boolean => {
    const next = run(given)
    return !sameOutcome(written(next), written(run(fedBack(operation, given, next), AN_HOUR_LATER)))
  }
  yield {
    range: node ? source.rangeFor(node) : script.blame(trial, path),
    message: `${isClock ? 'An hour later, with nothing else changed' : 'Given its own result and nothing new'}, ${describeChange(first, second)}.`,
    cause: isClock ? 'clock' : `left over ${path[1]}`,
    shownBy: trial,
    fixes: () => (isClock ? [] : freshStarts(source, previous)),
    // With nothing to add, the old total does not grow, but it is as wrong a start.
    isBroken: (run, input) =>
      keepsChanging(run, input.args) ||
      !sameOutcome(
        written(run(input.args)),
        written(run(changed(input.args, previousIn(source), path, undefined))),
      ),
  }
}

const previousIn = ({ operation }: Source): 'observed' | 'desired' =>
  operation === 'Retain' ? 'observed' : 'desired'

/** Where the script reads the value that it wrote last time. */
const readsOfPrevious = (source: Source, path: Path): Access[] =>
  source.nodes
    .filter(isAccess)
    .filter(
      (node) =>
        keyOf(node) === path.at(-1) &&
        !source.isTarget(node) &&
        comesFrom(source, node, previousIn(source), path),
    )

/** `previous or 0` becomes `0`. */
function* freshStarts(source: Source, reads: Access[]): Generator<Fix> {
  for (const read of reads) {
    const parent = source.parentOf(read)
    if (parent?.type !== 'LogicalExpression' || parent.operator !== 'or' || parent.left !== read) continue
    const start = source.textOf(parent.right)
    const isOwnStatement = source.parentOf(parent) === source.statementOf(parent)
    if (isOwnStatement && (start === '{}' || literalOf(parent.right) !== undefined))
      yield { title: `Start from ${start}`, edits: [replace(parent, start)] }
  }
}
