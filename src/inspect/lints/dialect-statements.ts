// Statements for which gopher-lua's compiler writes wrong code.
import type { AssignmentStatement, ForGenericStatement, Node } from '../../lua/syntax/nodes.ts'
import { isCall, isParenthesized } from '../../lua/syntax/tree.ts'
import type { Sighting } from '../check.ts'
import { isAccess } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'

export function* statementTraps(source: Source): Generator<Sighting> {
  for (const loop of source.all('ForGenericStatement')) yield* strayJump(source, loop)
  for (const statement of source.all('AssignmentStatement')) {
    yield* shiftedValue(source, statement)
    yield* lastParameter(source, statement)
  }
}

function* strayJump(source: Source, { body: [first] }: ForGenericStatement): Generator<Sighting> {
  const [clause] = first?.type === 'IfStatement' ? first.clauses : []
  const isConstant =
    clause?.type === 'IfClause' && /^(Boolean|Nil|Numeric|String)Literal$/.test(clause.condition.type)
  if (!isConstant && first?.type !== 'BreakStatement') return
  const opening = isConstant ? `if ${source.textOf(clause.condition)}` : 'break'
  yield {
    range: source.rangeFor(isConstant ? clause.condition : first),
    message: `With \`${opening}\` first in a \`for ... in\` loop, Karmada's Lua jumps to a wrong place and may loop for ever.`,
  }
}

function* shiftedValue(source: Source, statement: AssignmentStatement): Generator<Sighting> {
  const { variables: targets, init: values } = statement
  if (targets.length < 2) return
  const owner = source.functionOf(statement) ?? source.chunk
  const isOwnLocal = (node: Node | undefined): boolean =>
    node?.type === 'Identifier' && source.scopes.variableOf(node)?.owner === owner
  const takesLocal = (target: Node, index: number): boolean => isAccess(target) && isOwnLocal(values[index])
  // The others are computed straight into their local, and have nothing to lose.
  const isWaiting = (target: Node, index: number): boolean => {
    const value = values[index]
    if (isOwnLocal(target)) return !!value && (isCall(value) || value.type === 'TableConstructorExpression')
    return !takesLocal(target, index)
  }
  const victim = targets.slice(0, Math.max(0, targets.findLastIndex(takesLocal))).find(isWaiting)
  if (!victim) return
  yield {
    range: source.rangeFor(statement),
    message: `Karmada's Lua gives \`${source.textOf(victim)}\` a wrong value here, because a field after it is given a local.`,
    advice: 'Assign one thing at a time.',
  }
}

function* lastParameter(source: Source, statement: AssignmentStatement): Generator<Sighting> {
  for (const [index, value] of statement.init.entries()) {
    const target = statement.variables[index]
    const isCut = isCall(value) && (isParenthesized(value) || index < statement.init.length - 1)
    if (!isCut || target?.type !== 'Identifier') continue
    const last = source.functionOf(statement)?.parameters.findLast(({ type }) => type === 'Identifier')
    if (!last || source.scopes.variableOf(target)?.declaration !== last) continue
    yield {
      range: source.rangeFor(statement),
      message: `Karmada's Lua crashes, or spoils other locals, when the last parameter \`${target.name}\` is given one result of a call in this way.`,
      advice: 'Use a new local.',
    }
  }
}
