import { EXPRESSION_COST_LIMIT, SCHEMA_COST_LIMIT } from '../../crd/acceptance/cost-limits.ts'
import { costOf, type Expression, sizeKeywordOf, totalCost } from '../../crd/acceptance/rule-cost.ts'
import { adviseOnCost, adviseOnTotalCost, type CostCauses } from '../../crd/advice/cost-advice.ts'
import type { Fix } from '../../text/diagnostic.ts'
import type { SchemaEditor } from './schema-editor.ts'

export interface CostAdvice {
  /** Which limits are missing, as a sentence. */
  text: string
  /** Each one is enough, and sets the largest value that fits. */
  fixes: Fix[]
}

const MAX_NAMED = 4

function inWords(items: string[], more: string): string {
  const shown = items.length > MAX_NAMED ? [...items.slice(0, 2), `${more} ${items.length - 2} more`] : items
  return new Intl.ListFormat('en-GB').format(shown)
}

function adviceOf({ missing, remedies }: CostCauses, editor: SchemaEditor, subject: string): CostAdvice {
  const lacks = missing.map((node) => `${editor.nameOf(node)} has no ${sizeKeywordOf(node)}`)
  const cause = lacks.length > 0 ? `${inWords(lacks, 'likewise')}.` : 'No limit is missing.'
  return {
    text: remedies.length > 0 ? cause : `${cause} No limit makes it fit, so ${subject} has to change.`,
    fixes: remedies.flatMap(({ nodes, limit }) => {
      const changes = nodes.map((node) => `${sizeKeywordOf(node)}: ${limit} on ${editor.nameOf(node)}`)
      const title = `Set ${inWords(changes, 'the same on')}`
      return (
        editor.fix(
          title,
          nodes.map((node) => ({ node, path: [sizeKeywordOf(node)], value: limit })),
          'follow',
        ) ?? []
      )
    }),
  }
}

/** For an expression that is over its own limit. */
export const costAdviceFor = (expression: Expression, editor: SchemaEditor): CostAdvice | undefined =>
  costOf(expression) > EXPRESSION_COST_LIMIT && editor.canFix
    ? adviceOf(adviseOnCost(expression, editor.paths), editor, 'the expression')
    : undefined

/** For a schema that is over its limit, unless mending one expression is all that it takes. */
export function totalCostAdviceFor(expressions: Expression[], editor: SchemaEditor): CostAdvice | undefined {
  const fitting = expressions.filter((expression) => costOf(expression) <= EXPRESSION_COST_LIMIT)
  const over = expressions.length - fitting.length
  const isOneFixEnough = over <= 1 && totalCost(fitting) + over * EXPRESSION_COST_LIMIT <= SCHEMA_COST_LIMIT
  if (isOneFixEnough || totalCost(expressions) <= SCHEMA_COST_LIMIT) return undefined
  return adviceOf(adviseOnTotalCost(expressions, editor.paths), editor, 'an expression')
}
