import type { Node, Statement } from '../../lua/syntax/nodes.ts'
import { childrenOf } from '../../lua/syntax/tree.ts'
import type { Source } from './source.ts'

/** Whether control can run off the end of a block. */
export function reachesEnd(source: Source, block: Statement[]): boolean {
  let reachable = true
  for (const statement of block) {
    reachable = statement.type === 'LabelStatement' || (reachable && completes(source, statement))
  }
  return reachable
}

function completes(source: Source, statement: Statement): boolean {
  switch (statement.type) {
    case 'ReturnStatement':
    case 'GotoStatement':
    case 'BreakStatement':
      return false
    case 'CallStatement':
      return !source.isGlobal(statement.expression.base, 'error')
    case 'DoStatement':
      return reachesEnd(source, statement.body)
    case 'IfStatement':
      return (
        statement.clauses.at(-1)?.type !== 'ElseClause' ||
        statement.clauses.some((clause) => reachesEnd(source, clause.body))
      )
    case 'WhileStatement':
      return !isLiterally(statement.condition, true) || statement.body.some(breaksOut)
    case 'RepeatStatement':
      return (
        (reachesEnd(source, statement.body) && !isLiterally(statement.condition, false)) ||
        statement.body.some(breaksOut)
      )
    default:
      return true
  }
}

const isLiterally = (node: Node, value: boolean): boolean =>
  node.type === 'BooleanLiteral' && node.value === value

export const isLoop = (node: Node): boolean => /^(For|While|Repeat)/.test(node.type)

const breaksOut = (node: Node): boolean =>
  node.type === 'BreakStatement' || (!isLoop(node) && childrenOf(node).some(breaksOut))
