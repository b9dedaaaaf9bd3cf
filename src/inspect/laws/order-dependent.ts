// Finds a result that depends on the order of a map's keys, or of an object's conditions.
// Keys arrive in a new order on each call, so the result flaps, and conditions have no promised position.
//
//   for _, pool in pairs(obj.spec.pools) do return pool.size end
import type { Run } from '../../karmada/types.ts'
import { getIn, isObject, type Json, type Path, textAt, withIn } from '../../kube/json.ts'
import type { Expression, Node } from '../../lua/syntax/nodes.ts'
import { argumentsOf, isCall, lineOf } from '../../lua/syntax/tree.ts'
import { groupBy } from '../../text/collections.ts'
import { applyEdits } from '../../text/edits.ts'
import { listedAsCode } from '../../text/words.ts'
import { wasRead } from '../evidence/places-read.ts'
import { type MapLoop, sortKeys } from '../fixes/order-fixes.ts'
import type { Runner } from '../fixes/prove.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import type { Law, Violation } from '../rule.ts'
import { describeChange, sameOutcome } from '../search/difference.ts'
import type { Input, Trial } from '../search/input.ts'
import { changed, valueIn } from '../search/places.ts'
import { isLoop } from '../source/flow.ts'
import { comesFrom } from '../source/origins.ts'
import type { Source } from '../source/source.ts'

const CONDITIONS = ['status', 'conditions']
const MAX_CONDITIONS = 8

export const orderDependent: Law = {
  id: 'order-dependent',
  title: 'Result depends on order',
  lesson: 'Karmada promises no order. Sort the keys of a map, and find each condition by its `type`.',
  *check(script) {
    yield* keyOrder(script)
    if (script.operation === 'InterpretHealth') yield* conditionOrder(script)
  },
}

/** Karmada sorts dependencies, and leaves ties in random order whatever the script does. */
function withoutTies(run: Run): Run {
  const dependencies = run.results?.dependencies
  if (!Array.isArray(dependencies)) return run
  return { ...run, results: { dependencies: dependencies.map((each) => JSON.stringify(each)).sort() } }
}

const inBothOrders = (run: Runner, { args }: Input): [Run, Run] => [
  withoutTies(run(args)),
  withoutTies(run(args, { keyOrder: 'descending' })),
]

const flaps = (run: Runner, input: Input): boolean => !sameOutcome(...inBothOrders(run, input))

function* keyOrder(script: ReviewedScript): Generator<Violation> {
  const { source, budget } = script
  if (source.calls('pairs').length + source.calls('next').length === 0) return
  const trial = script.passing.find(
    ({ args, run }) =>
      !sameOutcome(withoutTies(run), withoutTies(script.run(args, { keyOrder: 'descending' }))),
  )
  if (!trial) return

  // The loop to blame is the one whose sorting settles the result.
  const loops = loopsOverInputMaps(source, trial)
  const blamed = loops.find((loop) => {
    const sorted = applyEdits(source.text, sortKeys(source, [loop]).edits)
    return !flaps((args, options) => budget.run(source.operation, sorted, args, options), trial)
  })
  yield {
    range: source.rangeFor((blamed ?? loops[0])?.call ?? source.calls('next')[0] ?? source.calls('pairs')[0]),
    message: `When the keys of an input map come in another order, ${describeChange(...inBothOrders(script.run, trial))}.`,
    shownBy: { ...trial, origin: 'generated', name: 'map keys in another order' },
    fixes: () => (loops.length > 0 ? [sortKeys(source, blamed ? [blamed] : loops)] : []),
    isBroken: flaps,
  }
}

function loopsOverInputMaps(source: Source, { args, run }: Trial): MapLoop[] {
  const mapReads = (run.reads ?? []).filter(({ input, path }) =>
    isObject(valueIn(args, input, path.slice(0, -1))),
  )
  const lines = new Set(mapReads.map((read) => read.line))
  return source.all('ForGenericStatement').flatMap((loop) => {
    const [call] = loop.iterators
    const map = call && isCall(call) && source.isGlobal(call.base, 'pairs') ? argumentsOf(call)[0] : undefined
    return call && map && lines.has(lineOf(loop)) ? { loop, call, map } : []
  })
}

/** The conditions as they are, and with each one flipped in turn. */
function conditionLists(trial: Trial): Json[][] {
  const conditions = getIn(trial.args.observed, CONDITIONS)
  if (
    !Array.isArray(conditions) ||
    conditions.length < 2 ||
    !wasRead(trial, { input: 'observed', path: CONDITIONS })
  )
    return []
  const flipped = conditions.slice(0, MAX_CONDITIONS).map((condition, index) => {
    const status = getIn(condition, ['status']) === 'True' ? 'False' : 'True'
    return conditions.with(index, withIn(condition, ['status'], status) ?? null)
  })
  return [conditions, ...flipped].filter(
    (each) => isPossible(each) || (each === conditions && trial.origin !== 'generated'),
  )
}

function* conditionOrder(script: ReviewedScript): Generator<Violation> {
  const { source } = script
  const candidates = script.passing.flatMap((trial) =>
    conditionLists(trial).map((list) => ({ list, args: trial.args })),
  )
  for (const [{ list, args }] of groupBy(candidates, (each) => JSON.stringify(each.list))) {
    const first = script.run(changed(args, 'observed', CONDITIONS, list))
    const trial = script.trial(
      'conditions in reverse order',
      changed(args, 'observed', CONDITIONS, list.toReversed()),
    )
    if (first.error || sameOutcome(first, trial.run)) continue
    const shown = list.map((each) => `${textAt(each, 'type')}=${textAt(each, 'status')}`)
    const message = `When the conditions ${listedAsCode(shown, 3)} come in reverse order, ${describeChange(first, trial.run)}.`
    return yield { range: source.rangeFor(conditionPick(source, CONDITIONS)), message, shownBy: trial }
  }
}

/** A job has not both failed and finished, and nothing is both Ready and NotReady. */
function isPossible(conditions: Json[]): boolean {
  const holding = conditions
    .filter((each) => getIn(each, ['status']) === 'True')
    .map((each) => textAt(each, 'type'))
  if (holding.some((type) => holding.includes(`Not${type}`))) return false
  return !holding.includes('Failed') || !holding.some((type) => type === 'Complete' || type === 'Succeeded')
}

function conditionPick(source: Source, path: Path): Node | undefined {
  const isList = (node: Expression | undefined): boolean =>
    !!node && comesFrom(source, node, 'observed', path)
  const picks = source.all('IndexExpression').filter((node) => isList(node.base))
  const inLoop = (node: Node): boolean => source.ancestorsOf(node).some(isLoop)
  const walk = [...source.calls('ipairs'), ...source.calls('pairs')].find((call) =>
    isList(argumentsOf(call)[0]),
  )
  return picks.find((node) => !inLoop(node)) ?? walk ?? picks[0]
}
