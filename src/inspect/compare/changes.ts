// What differs between two answers to one input: which field of the result, and in which direction.
import { compareResults } from '../../karmada/cases/compare.ts'
import type { Answer } from '../../karmada/chain/chain.ts'
import { type Operation, operations } from '../../karmada/operations.ts'
import type { Results } from '../../karmada/types.ts'
import { getIn, isObject, type Json, type JsonObject, mapValues, type Path } from '../../kube/json.ts'
import { formatSteps, stepsOf } from '../../resource/steps.ts'
import { groupBy } from '../../text/collections.ts'
import { failureMark, lastRead } from '../search/coverage.ts'
import { type Difference, differences, isSameAnswer } from '../search/difference.ts'
import { type PairedCall, saysNothing, sides } from './pair.ts'

export interface Change {
  /** A field of the result, such as `healthy` or `status.conditions[Ready].reason`. For a failure, `the script`. */
  field: string
  /** Such as `becomes true`, `is higher`, `appears` or `now fails`. */
  direction: string
  /** Equal for two changes that one example shows well enough. */
  key: string
}

/** Go prints nulls, empty structs and zero counts where a script has nothing. The API server stores the same for both. */
function withoutZeros(value: Json, isInStatus: boolean): Json | undefined {
  if (Array.isArray(value)) {
    const items = value.map((item) => withoutZeros(item, isInStatus)).filter((item) => item !== undefined)
    return items.length > 0 ? items : undefined
  }
  if (!isObject(value)) return value === null || value === '' || (isInStatus && !value) ? undefined : value
  const entries = Object.entries(value).flatMap(([key, inner]) => {
    const kept = withoutZeros(inner, isInStatus || key === 'status')
    return kept === undefined ? [] : [[key, kept]]
  })
  return entries.length > 0 ? Object.fromEntries(entries) : undefined
}

function identityOf(item: Json): string | undefined {
  const [type, kind, name] = ['type', 'kind', 'name'].map((key) => getIn(item, [key]))
  return typeof type === 'string'
    ? type
    : typeof kind === 'string'
      ? `${kind} ${name ?? ''}`
      : typeof name === 'string'
        ? name
        : undefined
}

/** Conditions, components and dependencies are told apart by what they are, not by their place in the list. */
function* inItems(difference: Difference): Generator<Difference> {
  const [before, after] = sides.map((side) => difference[side] ?? [])
  if (!Array.isArray(before) || !Array.isArray(after)) return yield difference
  const byIdentity = (items: Json[]): JsonObject =>
    Object.fromEntries(
      groupBy(items, identityOf).map((same) => [
        `[${identityOf(same[0])}]`,
        same.length > 1 ? same : same[0],
      ]),
    )
  const inner = [...before, ...after].every(identityOf)
    ? [...differences(byIdentity(before), byIdentity(after))]
    : []
  if (inner.length === 0) yield difference
  for (const each of inner) yield { ...each, path: [...difference.path, ...each.path] }
}

/** A list that differs anywhere is looked at as a whole. */
function fieldDifferences(before: Results, after: Results): Difference[] {
  const paths = [...differences(before, after)].map(({ path }) => {
    const index = path.findIndex((step) => typeof step === 'number')
    return index < 0 ? path : path.slice(0, index)
  })
  return groupBy(paths, String).flatMap(([path]) => [
    ...inItems({ path, before: getIn(before, path), after: getIn(after, path) }),
  ])
}

function directionOf({ before, after }: Difference): string {
  if (before === undefined || before === null) return 'appears'
  if (after === undefined || after === null) return 'disappears'
  if (typeof after === 'boolean') return `becomes ${after}`
  if (typeof before === 'number' && typeof after === 'number')
    return after > before ? 'is higher' : 'is lower'
  if (Array.isArray(before) && Array.isArray(after) && before.length !== after.length)
    return after.length > before.length ? 'is longer' : 'is shorter'
  return 'changes'
}

function fieldOf(operation: Operation, path: Path): string {
  const inResult = operations[operation].changesObject && path.length > 1 ? path.slice(1) : path
  const field = formatSteps(stepsOf(inResult)).replaceAll('.[', '[')
  // The names of dependencies come from the input.
  return operation === 'InterpretDependency' ? field.replace(/\[(\S+) [^\]]*\]/, '[$1]') : field
}

/** What decided a health script's answer: the `return` that it took, and the last field that it read. */
const reasonOf = ({ runs }: Answer): string => runs.map((run) => `${run.returnLine} ${lastRead(run)}`).join()

export function changesIn(operation: Operation, call: PairedCall): Change[] {
  if (saysNothing(call)) return []
  const isBuiltIn = sides.some((side) => call[side].source === 'built-in')
  const [before, after] = sides.map((side) => {
    const { results } = call[side]
    return results && isBuiltIn
      ? mapValues(results, (value, key) => withoutZeros(value, key === 'status') ?? null)
      : results
  })
  if (isSameAnswer(operation, before, after)) return []
  if (!before || !after) {
    const direction = before ? 'now fails' : 'no longer fails'
    return [
      {
        field: 'the script',
        direction,
        key: `${direction} ${call[before ? 'after' : 'before'].runs.map(failureMark)}`,
      },
    ]
  }
  const { expected, actual, agrees } = compareResults(operation, before, after)
  const found = agrees ? fieldDifferences(before, after) : fieldDifferences(expected, actual)
  const reasons = operation === 'InterpretHealth' ? sides.map((side) => reasonOf(call[side])) : []
  const changes = found.map((difference) => {
    const [field, direction] = [fieldOf(operation, difference.path), directionOf(difference)]
    return { field, direction, key: [field, direction, ...reasons].join(' ') }
  })
  return groupBy(changes, ({ key }) => key).map(([first]) => first)
}
