import { compareResults } from '../../karmada/cases/compare.ts'
import type { Operation } from '../../karmada/operations.ts'
import type { Results, Run } from '../../karmada/types.ts'
import { formatPath, getIn, isObject, type Json, type Path } from '../../kube/json.ts'

export interface Difference {
  path: Path
  before: Json | undefined
  after: Json | undefined
}

export type Equal = (a: Json | undefined, b: Json | undefined) => boolean

/** Fractions summed in another order differ in their last digits, which is no fault of the script. */
const sameScalar: Equal = (a, b) =>
  a === b ||
  (typeof a === 'number' && typeof b === 'number' && Math.abs(a - b) < Math.min(1e-12 * Math.abs(a), 1e-3))

/** Each place where two values differ. `alike` may declare further scalars equal. */
export function* differences(
  before: Json | undefined,
  after: Json | undefined,
  alike?: Equal,
): Generator<Difference> {
  if (before === after) return
  let steps: Path = []
  if (Array.isArray(before) && Array.isArray(after) && before.length === after.length)
    steps = [...before.keys()]
  else if (isObject(before) && isObject(after))
    steps = [...new Set([...Object.keys(before), ...Object.keys(after)])]
  else if (!sameScalar(before, after) && !alike?.(before, after)) yield { path: [], before, after }
  for (const step of steps) {
    for (const found of differences(getIn(before, [step]), getIn(after, [step]), alike))
      yield { ...found, path: [step, ...found.path] }
  }
}

export const firstDifference = (
  before: Json | undefined,
  after: Json | undefined,
  alike?: Equal,
): Difference | undefined => differences(before, after, alike).next().value

/** Whether both runs fail, or both give the same results. */
export const sameOutcome = (a: Run, b: Run, alike?: Equal): boolean =>
  !firstDifference(a.results, b.results, alike)

/** Two failures are the same to Karmada, whatever their words. So are `1Gi` and `1024Mi`, or dependencies reordered. */
export function isSameAnswer(operation: Operation, a: Results | undefined, b: Results | undefined): boolean {
  if (!a || !b) return a === b
  return (
    !firstDifference(a, b) ||
    (compareResults(operation, a, b).agrees && compareResults(operation, b, a).agrees)
  )
}

export function show(value: Json | undefined): string {
  if (value === undefined) return 'nothing'
  if (Array.isArray(value)) return `a list of ${value.length}`
  if (isObject(value)) return 'a map'
  const text = JSON.stringify(value)
  return `\`${text.length > 60 ? `${text.slice(0, 59)}…` : text}\``
}

const describeDifference = ({ path, before, after }: Difference): string =>
  `\`${formatPath(path)}\` changes from ${show(before)} to ${show(after)}`

/** Karmada's words for an error, without the position that the finding already has. */
export const reasonOf = (run: Run): string =>
  (run.error?.message ?? '')
    .replace(/^.*?<string>:\d+: /, '')
    .replace(/json: error calling MarshalJSON for type [\w.*]+: /g, '')
    .split('\n', 1)[0] ?? ''

/** How a second run departs from a first, as a clause. */
export function describeChange(first: Run, second: Run, alike?: Equal): string {
  if (second.error) return `the script fails (${reasonOf(second)})`
  if (first.error) return 'the script succeeds where it would fail'
  const difference = firstDifference(first.results, second.results, alike)
  return difference ? describeDifference(difference) : 'nothing changes'
}
