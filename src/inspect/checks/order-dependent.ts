import type { Run } from '../../karmada/types.ts'
import { getIn, isObject, type Json, type Path } from '../../kube/json.ts'
import type { Expression, ForGenericStatement, Node } from '../../lua/syntax/nodes.ts'
import { argumentsOf, isCall, lineOf, rangeOf } from '../../lua/syntax/tree.ts'
import type { Fix } from '../../text/diagnostic.ts'
import { listedAsCode } from '../../text/words.ts'
import type { Check, Sighting } from '../check.ts'
import { describeChange, sameOutcome } from '../probing/difference.ts'
import { changed, valueIn, withValue } from '../probing/inputs.ts'
import type { Lab, Runner } from '../probing/lab.ts'
import { asText } from '../probing/wording.ts'
import { indentUnit, insertBefore, prepend, unusedName } from '../source/edits.ts'
import { isLoop } from '../source/flow.ts'
import { isAccess, withoutDefault } from '../source/nodes.ts'
import { comesFrom } from '../source/origins.ts'
import type { Source } from '../source/source.ts'

const MAX_CONDITIONS = 8

interface MapLoop {
  loop: ForGenericStatement
  call: Expression
  map: Expression
}

export const orderDependent: Check = {
  *probe(lab) {
    yield* keyOrder(lab)
    if (lab.operation === 'InterpretHealth') yield* conditionOrder(lab)
  },
}

/** Karmada sorts dependencies, and leaves ties in random order whatever the script does. */
function withoutTies(run: Run): Run {
  const dependencies = run.results?.dependencies
  if (!Array.isArray(dependencies)) return run
  return { ...run, results: { dependencies: dependencies.map((each) => JSON.stringify(each)).sort() } }
}

function* keyOrder(lab: Lab): Generator<Sighting> {
  const { source, given } = lab
  if (source.calls('pairs').length + source.calls('next').length === 0) return
  const descending = (run: Runner): Run => withoutTies(run(given.args, { keyOrder: 'descending' }))
  const [first, second] = [withoutTies(given.run), descending(lab.run)]
  if (sameOutcome(first, second)) return

  // The loop to blame is the one whose sorting settles the result.
  const loops = loopsOverInputMaps(lab)
  const fixes = loops.map((loop) => sortKeys(source, [loop]))
  const fix = lab.firstCure([...fixes, ...(loops.length > 1 ? [sortKeys(source, loops)] : [])], (run) =>
    sameOutcome(first, descending(run)),
  )
  const blamed = loops[fix ? Math.max(0, fixes.indexOf(fix)) : 0]
  yield {
    range: source.rangeFor(blamed?.call ?? source.calls('next')[0] ?? source.calls('pairs')[0]),
    message: `When the keys of an input map come in another order, ${describeChange(first, second)}.`,
    trial: { ...given, name: 'map keys in another order' },
    fix: () => fix,
  }
}

function loopsOverInputMaps({ source, given }: Lab): MapLoop[] {
  const mapReads = (given.run.reads ?? []).filter(({ input, path }) =>
    isObject(valueIn(given.args, input, path.slice(0, -1))),
  )
  const lines = new Set(mapReads.map((read) => read.line))
  return source.all('ForGenericStatement').flatMap((loop) => {
    const [call] = loop.iterators
    const map = call && isCall(call) && source.isGlobal(call.base, 'pairs') ? argumentsOf(call)[0] : undefined
    return call && map && lines.has(lineOf(loop)) ? { loop, call, map } : []
  })
}

function sortKeys(source: Source, loops: MapLoop[]): Fix {
  const helper = unusedName(source, 'sortedKeys')
  const indent = indentUnit(source)
  const definition = [
    `local function ${helper}(map)`,
    `${indent}local keys = {}`,
    `${indent}for key in pairs(map) do`,
    `${indent}${indent}table.insert(keys, key)`,
    `${indent}end`,
    `${indent}table.sort(keys)`,
    `${indent}return keys`,
    'end',
  ]
  const edits = loops.flatMap(({ loop, call, map }) => {
    const [keyVariable, value] = loop.variables
    const key = keyVariable && keyVariable.name !== '_' ? keyVariable.name : unusedName(source, 'key', 'name')
    const range = { start: rangeOf(keyVariable ?? call).start, end: rangeOf(call).end }
    const header = { range, text: `_, ${key} in ipairs(${helper}(${source.textOf(map)}))` }
    const [first] = loop.body
    if (!value || !first || source.usesOf(value).length === 0) return header
    // The body runs only when there is a map, so an empty default is not needed there.
    const isEmptyDefault = map.type === 'LogicalExpression' && source.textOf(map.right) === '{}'
    const table = isEmptyDefault ? withoutDefault(map) : map
    const base =
      table.type === 'Identifier' || isAccess(table) ? source.textOf(table) : `(${source.textOf(table)})`
    return [header, insertBefore(source, first, [`local ${value.name} = ${base}[${key}]`])]
  })
  return { title: 'Walk the keys in sorted order', edits: [prepend(source, undefined, definition), ...edits] }
}

function* conditionOrder(lab: Lab): Generator<Sighting> {
  const { source, given } = lab
  const path = ['status', 'conditions']
  const conditions = getIn(given.args.observed, path)
  if (!Array.isArray(conditions) || conditions.length < 2 || !lab.wasRead('observed', path)) return
  const flipped = conditions.slice(0, MAX_CONDITIONS).map((condition, index) => {
    const status = getIn(condition, ['status']) === 'True' ? 'False' : 'True'
    return conditions.with(index, withValue(condition, ['status'], status) ?? null)
  })
  for (const list of [conditions, ...flipped].filter(
    (each) => isPossible(each) || (each === conditions && !lab.isGuess),
  )) {
    const args = changed(given.args, 'observed', path, list)
    if (!lab.isFirst('conditions', args)) continue
    const first = list === conditions ? given.run : lab.run(args)
    const trial = lab.probe('conditions in reverse order', changed(args, 'observed', path, list.toReversed()))
    if (first.error || sameOutcome(first, trial.run)) continue
    const shown = list.map((each) => `${asText(getIn(each, ['type']))}=${asText(getIn(each, ['status']))}`)
    const message = `When the conditions ${listedAsCode(shown, 3)} come in reverse order, ${describeChange(first, trial.run)}.`
    yield { range: source.rangeFor(conditionPick(source, path)), message, trial }
    return
  }
}

/** A job has not both failed and finished, and nothing is both Ready and NotReady. */
function isPossible(conditions: Json[]): boolean {
  const holding = conditions
    .filter((each) => getIn(each, ['status']) === 'True')
    .map((each) => asText(getIn(each, ['type'])))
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
