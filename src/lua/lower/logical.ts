// gopher-lua has a fault in `x = a and b` where x is an existing local of the function: if `a` is nil or
// false, x keeps its old value, unless `a` is a local, a literal or a comparison. This file follows its jumps.
import type { Expression } from 'luaparse'
import { lowerExpression } from './expressions.ts'
import type { Writer } from './writer.ts'

const comparisons = new Set(['==', '~=', '<', '<=', '>', '>='])

const hasKnownValue = (node: Expression): boolean =>
  node.type === 'BinaryExpression'
    ? comparisons.has(node.operator)
    : node.type.endsWith('Literal') && node.type !== 'VarargLiteral'

export const hasAnd = (node: Expression): boolean =>
  node.type === 'LogicalExpression' && (node.operator === 'and' || hasAnd(node.left) || hasAnd(node.right))

/** Statements that assign an `and` or `or` expression to the local `target`. */
export function assignLogical(writer: Writer, target: string, root: Expression): string {
  const done = 'l0'
  let labels = 0

  /** Jumps to `onTrue` if `jumpsIfTrue`, or else to `onFalse`, and otherwise runs on into what follows. */
  function branch(node: Expression, onTrue: string, onFalse: string, jumpsIfTrue: boolean): string {
    if (node.type === 'LogicalExpression') {
      const right = `l${++labels}`
      const left =
        node.operator === 'and'
          ? branch(node.left, right, onFalse, false)
          : branch(node.left, onTrue, right, true)
      return `${left}::${right}::${branch(node.right, onTrue, onFalse, jumpsIfTrue)}`
    }
    const value = lowerExpression(writer, node)
    if (onTrue === onFalse) return `${target}=${value};`
    const assigns = jumpsIfTrue
      ? onTrue === done || !hasKnownValue(node)
      : onFalse === done && (hasKnownValue(node) || writer.isRegister(node))
    const jump = `${assigns ? `${target}=v;` : ''}goto ${jumpsIfTrue ? onTrue : onFalse}`
    return `v=${value};if ${jumpsIfTrue ? 'v' : 'not v'} then ${jump} end;`
  }

  return `do local v;${branch(root, done, done, false)}::${done}::end;`
}
