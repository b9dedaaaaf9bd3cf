import { type Bounds, estimateCost } from '../../cel/cost/cost.ts'
import { hasBound } from '../../cel/schema/schema-types.ts'
import { isObject, type Path } from '../../kube/json.ts'
import type { Schema } from '../../kube/schema.ts'
import { EXPRESSION_COST_LIMIT, SCHEMA_COST_LIMIT } from '../acceptance/cost-limits.ts'
import { costOf, type Expression, sizeKeywordOf, totalCost } from '../acceptance/rule-cost.ts'

/** Nothing in a request can be longer than the request, which is at most 3 MiB. */
const LARGEST_SIZE = 3 * 1024 * 1024

/** Giving every one of the nodes this limit is enough, and one more would not be. */
interface Remedy {
  nodes: Schema[]
  limit: number
}

export interface CostCauses {
  /** The lists, maps and strings without a limit that drive the cost. */
  missing: Schema[]
  /** Limits that are already there are lowered only when adding the missing ones is not enough. */
  remedies: Remedy[]
}

/** The nodes that the CRD spells out, each with its path. */
type Editable = ReadonlyMap<Schema, Path>

const limitOf = (node: Schema): number | undefined => node[sizeKeywordOf(node)]

/** A limit must leave room for the node's own default. */
function leastSizeOf({ minItems = 0, minProperties = 0, minLength = 0, default: value }: Schema): number {
  const parts = isObject(value)
    ? Object.keys(value)
    : typeof value === 'string' || Array.isArray(value)
      ? value
      : []
  return Math.max(1, minItems, minProperties, minLength, parts.length)
}

function largestLimit(nodes: Schema[], fits: (bounds: Bounds) => boolean): Remedy[] {
  const tightened = (limit: number): Schema[] => nodes.filter((node) => limit < (limitOf(node) ?? Infinity))
  const fitsAt = (limit: number): boolean => fits(new Map(tightened(limit).map((node) => [node, limit])))
  let [low, high] = [nodes.reduce((most, node) => Math.max(most, leastSizeOf(node)), 1), LARGEST_SIZE]
  if (nodes.length === 0 || !fitsAt(low)) return []
  while (low < high) {
    const middle = Math.ceil((low + high) / 2)
    if (fitsAt(middle)) low = middle
    else high = middle - 1
  }
  return [{ nodes: tightened(low), limit: low }]
}

function driversOf(expression: Expression, editable: Editable): { missing: Schema[]; limited: Schema[] } {
  const repeaters = expression.kind === 'rule' ? expression.site.containers : []
  const depthOf = (node: Schema): number => editable.get(node)?.length ?? 0
  const nodes = [...new Set([...repeaters, ...estimateCost(expression.program).sized])]
    .filter((node) => editable.has(node))
    .sort((a, b) => depthOf(a) - depthOf(b))
  const unlimited = nodes.filter((node) => !hasBound(node))
  // The estimate also reads sizes that end up deciding nothing, as in `self.name == 'x'`.
  const costWith = (size: (node: Schema) => number): number =>
    costOf(expression, new Map(unlimited.map((node) => [node, size(node)])))
  const least = costWith(() => 64)
  return {
    missing: unlimited.filter((node) => costWith((other) => (other === node ? LARGEST_SIZE : 64)) > least),
    limited: nodes.filter((node) => limitOf(node) !== undefined),
  }
}

/** What would bring one expression within its own limit. */
export function adviseOnCost(expression: Expression, editable: Editable): CostCauses {
  const { missing, limited } = driversOf(expression, editable)
  const fits = (bounds: Bounds): boolean => costOf(expression, bounds) <= EXPRESSION_COST_LIMIT
  const alone = (nodes: Schema[]): Remedy[] => nodes.flatMap((node) => largestLimit([node], fits))
  const together = (nodes: Schema[]): Remedy[] => (nodes.length > 1 ? largestLimit(nodes, fits) : [])
  let remedies = [...together(missing), ...alone(missing)]
  if (remedies.length === 0) remedies = alone(limited)
  if (remedies.length === 0) remedies = together([...missing, ...limited])
  return { missing, remedies }
}

/** What would bring every expression of a schema within its own limit, and their sum within the schema's. */
export function adviseOnTotalCost(expressions: Expression[], editable: Editable): CostCauses {
  // The others add up to half of the limit at most, and are left as they are.
  const threshold = Math.min(EXPRESSION_COST_LIMIT, SCHEMA_COST_LIMIT / 2 / expressions.length)
  const dear = expressions.filter((expression) => costOf(expression) > threshold)
  const rest = totalCost(expressions.filter((expression) => costOf(expression) <= threshold))
  const fits = (bounds: Bounds): boolean => {
    const costs = dear.map((expression) => costOf(expression, bounds))
    const sum = costs.reduce((total, cost) => total + cost, rest)
    return sum <= SCHEMA_COST_LIMIT && costs.every((cost) => cost <= EXPRESSION_COST_LIMIT)
  }
  const drivers = dear.map((expression) => driversOf(expression, editable))
  const missing = [...new Set(drivers.flatMap((each) => each.missing))]
  const additions = largestLimit(missing, fits)
  const all = [...new Set([...missing, ...drivers.flatMap((each) => each.limited)])]
  return { missing, remedies: additions.length > 0 ? additions : largestLimit(all, fits) }
}
