// Finds an `and` whose false result Karmada's Lua never assigns to an existing local, from 1.18. The local keeps
// what it held, often the value of the loop's last turn.
//
//   phase = item.status and item.status.phase   -- unchanged when there is no status
import { has } from '../../karmada/releases.ts'
import type { Expression, Node } from '../../lua/syntax/nodes.ts'
import type { Variable } from '../../lua/syntax/scopes.ts'
import { isCall } from '../../lua/syntax/tree.ts'
import type { Lint, Violation } from '../rule.ts'
import { isLoop } from '../source/flow.ts'
import { contains, isAccess, startOf } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'
import { ownLocal, writtenEarly } from './assignments.ts'
import { restoring, throughNewLocal } from './offers.ts'

export const skippedAssignment: Lint = {
  id: 'skipped-assignment',
  title: 'Local keeps its old value',
  lesson: 'Karmada goes on with a stale value and raises no error.',
  find: (source, { context }) => skippedAssignments(source, context.release),
}

export function* skippedAssignments(source: Source, release: string | undefined): Generator<Violation> {
  if (!has(release, 'newerLua')) return
  const isSkipped = (operand: Expression): boolean =>
    isAccess(operand) || isCall(operand) || (operand.type === 'Identifier' && !ownLocal(source, operand))
  for (const statement of source.all('AssignmentStatement')) {
    for (const [index, variable] of writtenEarly(source, statement, release).entries()) {
      const value = statement.init[index]
      const operand = value && earlyExits(value).find(isSkipped)
      if (!variable || !operand || !mayHoldValue(source, variable, statement)) continue
      yield {
        range: source.rangeFor(operand),
        message: `When \`${source.textOf(operand)}\` is nil or false, Karmada's Lua skips this assignment and \`${variable.name}\` stays as it was.`,
        ...restoring(throughNewLocal(source, statement, value)),
      }
    }
  }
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
