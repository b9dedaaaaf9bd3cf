import type { Expression, Node } from '../../lua/syntax/nodes.ts'
import type { Field } from '../flow/values.ts'
import { contains } from './nodes.ts'
import type { Source } from './source.ts'

/** What a condition that holds shows to be set: `a` and `a.b` for `a and a.b ~= nil`. */
function shownBy(condition: Expression): Expression[] {
  if (condition.type === 'LogicalExpression')
    return condition.operator === 'and' ? [...shownBy(condition.left), ...shownBy(condition.right)] : []
  if (condition.type !== 'BinaryExpression') return [condition]
  return condition.operator === '~=' && condition.right.type === 'NilLiteral' ? [condition.left] : []
}

function isUnderGuard(source: Source, node: Node): boolean {
  const text = source.textOf(node)
  return source.ancestorsOf(node).some((ancestor) => {
    const isClause = ancestor.type === 'IfClause' || ancestor.type === 'ElseifClause'
    const isAnd = ancestor.type === 'LogicalExpression' && ancestor.operator === 'and'
    const condition = isClause ? ancestor.condition : isAnd ? ancestor.left : undefined
    return (
      condition &&
      !contains(condition, node) &&
      shownBy(condition).some((each) => source.textOf(each) === text)
    )
  })
}

function toleratesNil(source: Source, node: Node): boolean {
  const parent = source.parentOf(node)
  if (node.type === 'LogicalExpression' && node.operator === 'or')
    return (
      (/Literal$|^Table/.test(node.right.type) && node.right.type !== 'NilLiteral') ||
      isUnderGuard(source, node)
    )
  if (parent?.type === 'BinaryExpression' && (parent.operator === '==' || parent.operator === '~='))
    return true
  // The whole expression, and a local that takes the value, have mentions of their own.
  if (parent?.type === 'LogicalExpression' || parent?.type === 'LocalStatement') return true
  return parent?.type === 'IfClause' || parent?.type === 'ElseifClause' || isUnderGuard(source, node)
}

/** Whether the script plainly tests a field before each use, so that a run without it could show nothing. */
export const isAlwaysGuarded = (source: Source, field: Field): boolean =>
  source.flow.isComplete &&
  source.mentionsOf(field).every((node) => source.isTarget(node) || toleratesNil(source, node))
