import type { Program } from '../../cel/compile.ts'
import { type Bounds, estimateCost } from '../../cel/cost/cost.ts'
import { maxCardinality } from '../../cel/schema/schema-types.ts'
import type { Schema } from '../../kube/schema.ts'
import { type FieldError, forbidden, type Place } from '../field-error.ts'
import { EXPRESSION_COST_LIMIT, SCHEMA_COST_LIMIT } from './cost-limits.ts'

const MAX_COST = 2n ** 64n - 1n
const CONTRIBUTORS_NAMED = 4

/** Where a rule stands: its node, and the lists and maps around it, each of which repeats the rule. */
export interface CostSite {
  schema: Schema
  isResource: boolean
  containers: Schema[]
}

/** A rule or a message expression that compiles. */
export interface Expression {
  kind: 'rule' | 'messageExpression'
  program: Program
  site: CostSite
  place: Place
}

type SizeKeyword = 'maxItems' | 'maxProperties' | 'maxLength'

export const sizeKeywordOf = ({ type }: Schema): SizeKeyword =>
  type === 'array' ? 'maxItems' : type === 'object' ? 'maxProperties' : 'maxLength'

function repetitions({ schema, isResource, containers }: CostSite, bounds?: Bounds): bigint {
  let product = 1n
  for (const container of containers) {
    const size = bounds?.get(container) ?? container[sizeKeywordOf(container)]
    if (size === undefined) return maxCardinality(schema, isResource)
    product *= BigInt(Math.max(size, 0))
  }
  return product
}

/** The server's estimate for all evaluations in one object. `bounds` asks what it would be with other limits. */
export function costOf({ kind, program, site }: Expression, bounds?: Bounds): number {
  const cost = estimateCost(program, bounds).cost * (kind === 'rule' ? repetitions(site, bounds) : 1n)
  return Number(cost < MAX_COST ? cost : MAX_COST)
}

export const totalCost = (expressions: Expression[]): number =>
  expressions.reduce((sum, expression) => sum + costOf(expression), 0)

/** Go rounds a tie to the even digit, where toFixed rounds it up. Only quarters are exact ties at one decimal. */
const oneDecimal = (value: number): string => (value % 1 === 0.25 ? value - 0.01 : value).toFixed(1)

function overBudget(place: Place, subject: string, cost: number, limit: number): FieldError {
  const ratio = cost / limit
  const factor = ratio > 100 ? 'more than 100' : ratio < 1.5 ? ratio.toFixed(6) : oneDecimal(ratio)
  const advice =
    'try simplifying the rule, or adding maxItems, maxProperties, and maxLength where arrays, maps, and strings are declared'
  return forbidden(place, `${subject} exceeds budget by factor of ${factor}x (${advice})`)
}

/** The dearest expressions of a schema that is over its limit. */
const contributors = (expressions: Expression[]): Expression[] =>
  totalCost(expressions) <= SCHEMA_COST_LIMIT
    ? []
    : expressions
        .filter((expression) => costOf(expression) >= SCHEMA_COST_LIMIT / 100)
        .sort((a, b) => costOf(b) - costOf(a))
        .slice(0, CONTRIBUTORS_NAMED)

export function costErrors(expressions: Expression[], schemaPlace: Place): FieldError[] {
  const errors = expressions.flatMap((expression) => {
    const [cost, subject] = [costOf(expression), `estimated ${expression.kind} cost`]
    return cost > EXPRESSION_COST_LIMIT
      ? overBudget(expression.place, subject, cost, EXPRESSION_COST_LIMIT)
      : []
  })
  const total = totalCost(expressions)
  if (total <= SCHEMA_COST_LIMIT) return errors
  const contributed =
    'contributed to estimated rule cost total exceeding cost limit for entire OpenAPIv3 schema'
  const subject = 'x-kubernetes-validations estimated rule cost total for entire OpenAPIv3 schema'
  return [
    ...errors,
    ...contributors(expressions).map(({ place }) => forbidden(place, contributed)),
    overBudget(schemaPlace, subject, total, SCHEMA_COST_LIMIT),
  ]
}
