import type { Expression, Node } from '../../lua/syntax/nodes.ts'
import type { Variable } from '../../lua/syntax/scopes.ts'
import type { Check } from '../check.ts'
import { replace } from '../source/edits.ts'
import { isLoop } from '../source/flow.ts'
import { contains, isAccess, startOf } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'

/** In gopher-lua, `x = t.a and t.b` leaves the local `x` as it was when `t.a` is nil or false. */
export const skippedAssignment: Check = {
  *lint(source) {
    for (const statement of source.all('AssignmentStatement')) {
      const [target, ...others] = statement.variables
      const [value] = statement.init
      const variable = target?.type === 'Identifier' ? source.scopes.variableOf(target) : undefined
      if (!value || others.length > 0 || variable?.owner !== (source.functionOf(statement) ?? source.chunk))
        continue
      const operand = earlyExits(value).find(isAccess)
      if (!operand || !mayHoldValue(source, variable, statement)) continue
      const fallback = startingValue(source, variable)?.type === 'BooleanLiteral' ? 'false' : 'nil'
      yield {
        range: source.rangeFor(operand),
        message: `When \`${source.textOf(operand)}\` is nil or false, Karmada's Lua skips this assignment and \`${variable.name}\` stays as it was.`,
        fix: () => ({
          title: `Add "or ${fallback}"`,
          edits: [replace(value, `${source.textOf(value)} or ${fallback}`)],
        }),
      }
    }
  },
}

/** The operands before the last whose falsehood ends the whole expression. */
function earlyExits(node: Expression): Expression[] {
  if (node.type !== 'LogicalExpression') return []
  const last = (side: Expression): Expression => (side.type === 'LogicalExpression' ? last(side.right) : side)
  const own = node.operator === 'and' ? [...earlyExits(node.left), last(node.left)] : []
  return [...own, ...earlyExits(node.right)]
}

const startingValue = (source: Source, { declaration }: Variable): Expression | undefined =>
  declaration && source.assignedTo(declaration)

/** Keeping a nil or a false does no harm. */
function mayHoldValue(source: Source, variable: Variable, statement: Node): boolean {
  const start = startingValue(source, variable)
  const startsEmpty = variable.kind === 'local' && (!start || ['nil', 'false'].includes(source.textOf(start)))
  const repeats = source
    .ancestorsOf(statement)
    .some((node) => isLoop(node) && !contains(node, variable.declaredBy))
  const block = source.parentOf(statement) ?? source.chunk
  // An assignment in another branch of the same `if` cannot have run.
  const precedes = (node: Node): boolean =>
    startOf(node) < startOf(statement) &&
    contains(source.parentOf(source.statementOf(node)) ?? source.chunk, block)
  return !startsEmpty || repeats || variable.references.some(({ node, write }) => write && precedes(node))
}
