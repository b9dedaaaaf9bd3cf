import type { Args, Run } from '../../karmada/types.ts'
import { getIn, type Json, type Path } from '../../kube/json.ts'
import type { Fix } from '../../text/diagnostic.ts'
import type { Check, Sighting } from '../check.ts'
import { NOW } from '../probing/budget.ts'
import { describeChange, firstDifference, sameOutcome } from '../probing/difference.ts'
import { statementOn } from '../probing/failure.ts'
import { changed } from '../probing/inputs.ts'
import type { Lab, ProbeRun, Runner } from '../probing/lab.ts'
import { replace } from '../source/edits.ts'
import { type Access, isAccess, keyOf, literalOf } from '../source/nodes.ts'
import { comesFrom } from '../source/origins.ts'
import { writeOf } from '../source/writes.ts'

const HOUR = 3_600_000

/** The next call's input, as the control plane builds it from this call's result. */
function fedBack({ operation }: Lab, args: Args, { results }: Run): Args {
  if (operation === 'AggregateStatus') return changed(args, 'desired', [], results?.aggregatedStatus)
  const applied = changed(args, 'observed', [], results?.retained)
  return changed(applied, 'observed', ['status'], args.observed?.status)
}

/** What Karmada writes: of an aggregated object, only the status. */
function written(run: Run): Run {
  const { results } = run
  if (!results) return run
  const status: Json = getIn(results, ['aggregatedStatus', 'status']) ?? {}
  return { ...run, results: results.aggregatedStatus ? { status } : { ...(results.retained as object) } }
}

export const neverSettles: Check = {
  *probe(lab) {
    const { operation, given } = lab
    if (operation !== 'AggregateStatus' && operation !== 'Retain') return
    yield* secondRound(lab, given)
    // A total that starts from the old one grows only by counts above 0.
    const zeros = lab.placesRead().filter(({ input, value }) => input === 'status' && value === 0)
    if (!lab.isGuess || zeros.length === 0 || !lab.isFirst('zeros')) return
    const counted = lab.probe(
      given.name,
      zeros.reduce((args, { input, path }) => changed(args, input, path, 1), given.args),
    )
    if (!counted.run.error) yield* secondRound(lab, counted)
  },
}

function* secondRound(lab: Lab, given: ProbeRun): Generator<Sighting> {
  const { source } = lab
  const later = { now: NOW + HOUR }
  const args = fedBack(lab, given.args, given.run)
  const [first, second] = [written(given.run), written(lab.run(args, later))]
  if (sameOutcome(first, second)) return

  const trial = lab.probe('its own result as the next input', args)
  const path = firstDifference(first.results, second.results)?.path ?? []
  const isClock = sameOutcome(first, written(trial.run))
  const clock = [...source.calls('date'), ...source.calls('time')].find(
    (call) => isAccess(call.base) && source.libraryOf(call.base.base) === 'os',
  )
  const previous = readsOfPrevious(lab, path)
  const settles = (run: Runner): boolean => {
    const once = run(given.args)
    return !once.error && sameOutcome(written(once), written(run(fedBack(lab, given.args, once), later)))
  }
  yield {
    range: source.rangeFor(
      statementOn(source, second.error?.line) ??
        (isClock ? clock : previous[0]) ??
        writeOf(source, path)?.node,
    ),
    message: isClock
      ? `An hour later, with nothing else changed, ${describeChange(first, second)}.`
      : `Given its own result and nothing new, ${describeChange(first, second)}.`,
    cause: isClock ? 'clock' : undefined,
    trial,
    fix: () => (isClock ? undefined : lab.firstCure(freshStarts(lab, previous), settles)),
  }
}

/** Where the script reads the value that it wrote last time. */
function readsOfPrevious({ source, operation }: Lab, path: Path): Access[] {
  const input = operation === 'Retain' ? 'observed' : 'desired'
  return source.nodes
    .filter(isAccess)
    .filter(
      (node) => keyOf(node) === path.at(-1) && !source.isTarget(node) && comesFrom(source, node, input, path),
    )
}

/** `previous or 0` becomes `0`. */
function* freshStarts({ source }: Lab, reads: Access[]): Generator<Fix> {
  for (const read of reads) {
    const parent = source.parentOf(read)
    if (parent?.type !== 'LogicalExpression' || parent.operator !== 'or' || parent.left !== read) continue
    const start = source.textOf(parent.right)
    const isOwnStatement = source.parentOf(parent) === source.statementOf(parent)
    if (isOwnStatement && (start === '{}' || literalOf(parent.right) !== undefined)) {
      yield { title: `Start from ${start}`, edits: [replace(parent, start)] }
    }
  }
}
