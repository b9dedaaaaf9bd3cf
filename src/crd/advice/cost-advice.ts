import type { Bounds } from '../../cel/cost/cost.ts'
import { estimateCost } from '../../cel/cost/cost.ts'
import { hasBound } from '../../cel/schema/schema-types.ts'
import type { Schema } from '../../kube/schema.ts'
import { costOf, type Expression, sizeKeywordOf } from '../acceptance/rule-cost.ts'

/** Nothing in a request can be longer than the request, which is at most 3 MiB. */
const LARGEST_SIZE = 3 * 1024 * 1024

/** Giving every one of the nodes this limit makes the expression fit, and one more would not. */
export interface Remedy {
  nodes: Schema[]
  limit: number
}

const limitOf = (node: Schema): number | undefined => node[sizeKeywordOf(node)]

const leastSizeOf = (node: Schema): number =>
  Math.max(1, node.minItems ?? 0, node.minProperties ?? 0, node.minLength ?? 0)

function largestLimit(expression: Expression, nodes: Schema[], budget: number): Remedy[] {
  const tightened = (limit: number): Schema[] => nodes.filter((node) => limit < (limitOf(node) ?? Infinity))
  const fits = (limit: number): boolean => {
    const bounds: Bounds = new Map(tightened(limit).map((node) => [node, limit]))
    return costOf(expression, bounds) <= budget
  }
  let [low, high] = [Math.max(...nodes.map(leastSizeOf)), LARGEST_SIZE]
  if (!fits(low)) return []
  while (low < high) {
    const middle = Math.ceil((low + high) / 2)
    if (fits(middle)) low = middle
    else high = middle - 1
  }
  return [{ nodes: tightened(low), limit: low }]
}

/**
 * The lists, maps and strings without a limit that drive an expression's cost, and limits that would bring it
 * within a budget. Limits that are already there are lowered only when adding the missing ones is not enough.
 */
export function adviseOnCost(
  expression: Expression,
  budget: number,
  editable: Iterable<Schema>,
): { missing: Schema[]; remedies: Remedy[] } {
  const repeaters = expression.kind === 'rule' ? expression.site.containers : []
  const involved = new Set([...repeaters, ...estimateCost(expression.program).sized])
  const nodes = [...editable].filter((node) => involved.has(node))
  const unlimited = nodes.filter((node) => !hasBound(node))
  // The estimate also reads sizes that end up deciding nothing, as in `self.name == 'x'`.
  const costWith = (size: (node: Schema) => number): number =>
    costOf(expression, new Map(unlimited.map((node) => [node, size(node)])))
  const missing = unlimited.filter(
    (node) => costWith((other) => (other === node ? LARGEST_SIZE : 64)) > costWith(() => 64),
  )

  const alone = (candidates: Schema[]): Remedy[] =>
    candidates.flatMap((node) => largestLimit(expression, [node], budget))
  const together = (candidates: Schema[]): Remedy[] =>
    candidates.length > 1 ? largestLimit(expression, candidates, budget) : []
  const additions = [...together(missing), ...alone(missing)]
  if (additions.length > 0) return { missing, remedies: additions }
  const limited = nodes.filter((node) => limitOf(node) !== undefined)
  const reductions = alone(limited)
  return { missing, remedies: reductions.length > 0 ? reductions : together([...missing, ...limited]) }
}
