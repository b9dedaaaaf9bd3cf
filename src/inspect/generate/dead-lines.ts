import type { Expression, Node } from '../../lua/syntax/nodes.ts'
import { lastLineOf, lineOf } from '../../lua/syntax/tree.ts'
import type { Source } from '../source/source.ts'
import type { Kind } from './kind.ts'

const linesOf = (body: Node[]): number[] =>
  body.flatMap((node) =>
    Array.from({ length: lastLineOf(node) - lineOf(node) + 1 }, (_, i) => lineOf(node) + i),
  )

/** The lines that no control plane reaches: guards against a nil that cannot come, and functions that nothing calls. */
export function deadLines(kind: Kind, source: Source): Set<number> {
  function isAlwaysSet(node: Expression): boolean {
    const fields = source.flow.fieldsOf(node)
    return (
      fields.length > 0 &&
      fields.every(({ input, steps }) => kind.slotOf(input, steps)?.presence === 'always')
    )
  }
  function isNeverTrue(node: Expression): boolean {
    if (node.type === 'LogicalExpression')
      return node.operator === 'or' && isNeverTrue(node.left) && isNeverTrue(node.right)
    if (node.type === 'UnaryExpression') return node.operator === 'not' && isAlwaysSet(node.argument)
    return (
      node.type === 'BinaryExpression' &&
      node.operator === '==' &&
      node.right.type === 'NilLiteral' &&
      isAlwaysSet(node.left)
    )
  }
  const guards = source.all('IfClause').filter(({ condition }) => isNeverTrue(condition))
  const unused = source
    .all('FunctionDeclaration')
    .filter(
      ({ isLocal, identifier }) =>
        isLocal && identifier?.type === 'Identifier' && source.usesOf(identifier).length === 0,
    )
  return new Set([...guards, ...unused].flatMap(({ body }) => linesOf(body)))
}
