import { register } from '../runtime/bridge.ts'
import { op } from '../runtime/bytecode.ts'
import { equals } from '../runtime/operators.ts'
import type { BinaryExpression, Expression } from '../syntax/nodes.ts'
import { after, type Emitter, Label } from './emitter.ts'
import { isLiteral, operandFor, registerFor } from './operands.ts'

const comparisons: Partial<Record<string, number>> = {
  '==': op['=='],
  '~=': op['=='],
  '<': op['<'],
  '>': op['<'],
  '<=': op['<='],
  '>=': op['<='],
}

export const isComparison = (node: Expression): boolean =>
  node.type === 'BinaryExpression' && comparisons[node.operator] !== undefined

function compare(emitter: Emitter, node: BinaryExpression, when: boolean, free: number): void {
  const { operator } = node
  const left = operandFor(emitter, node.left, free)
  const right = operandFor(emitter, node.right, after(left, free))
  const swapped = operator === '>' || operator === '>='
  const outcome = Number(when !== (operator === '~='))
  if (comparisons[operator] === op['=='] && typeof left === 'number' && typeof right === 'number') {
    // Both could be long strings, which the meter must hear of.
    emitter.act(node, free, () => equals(register(left), register(right)))
    emitter.emit(op.test, node, free, 0, outcome)
    return
  }
  emitter.emit(
    comparisons[operator] as number,
    node,
    outcome,
    emitter.encode(swapped ? right : left),
    emitter.encode(swapped ? left : right),
  )
}

const isTrue = (literal: Expression): boolean =>
  literal.type !== 'NilLiteral' && (literal.type !== 'BooleanLiteral' || literal.value)

/** Jumps to `label` if a condition's truth is `when`, and otherwise runs on. */
export function branch(emitter: Emitter, node: Expression, when: boolean, label: Label, free: number): void {
  if (node.type === 'UnaryExpression' && node.operator === 'not')
    branch(emitter, node.argument, !when, label, free)
  else if (node.type === 'LogicalExpression') {
    const decisive = node.operator === 'or'
    const decided = decisive === when ? label : new Label()
    branch(emitter, node.left, decisive, decided, free)
    branch(emitter, node.right, when, label, free)
    if (decided !== label) emitter.place(decided)
  } else if (isLiteral(node) && !when) {
    if (!isTrue(node)) emitter.jump(node, label)
  } else {
    if (isComparison(node)) compare(emitter, node as BinaryExpression, when, free)
    else emitter.emit(op.test, node, registerFor(emitter, node, free), 0, Number(when))
    emitter.jump(node, label)
  }
}

export function compileComparison(emitter: Emitter, node: Expression, target: number, free: number): void {
  const holds = new Label()
  branch(emitter, node, true, holds, free)
  emitter.emit(op.loadBoolean, node, target, 0, 1)
  emitter.place(holds)
  emitter.emit(op.loadBoolean, node, target, 1)
}

/**
 * The value of `and` or `or`. gopher-lua has two faults when the target is an existing local of the function. An
 * operand that decides a part of the expression is written to it at once, where later operands read it. From
 * 1.1 that holds only to the left of `or`, and a false operand that ends an `and` is never written, unless it
 * is a local. Literals and comparisons have neither fault.
 */
export function compileLogical(emitter: Emitter, root: Expression, target: number, free: number): void {
  const done = new Label()

  /** Jumps to `onTrue` if `jumpsIfTrue`, or else to `onFalse`, and otherwise runs on into what follows. */
  function follow(node: Expression, onTrue: Label, onFalse: Label, jumpsIfTrue: boolean): void {
    // gopher-lua computes an operand in a spare register, even where this compiler needs none.
    if (!isLiteral(node)) emitter.preceding.uses(free)
    if (node.type === 'LogicalExpression') {
      const right = new Label()
      if (node.operator === 'and') follow(node.left, right, onFalse, false)
      else follow(node.left, onTrue, right, true)
      emitter.place(right)
      follow(node.right, onTrue, onFalse, jumpsIfTrue)
    } else if (onTrue === onFalse) {
      emitter.expression(node, target, free)
    } else if (isLiteral(node)) {
      const next = isTrue(node) ? onTrue : onFalse
      // gopher-lua sets a boolean elsewhere, and so begins with the jump.
      if (node.type === 'BooleanLiteral') emitter.checkJump(node)
      if (next === done) emitter.expression(node, target, free)
      emitter.jump(node, next)
    } else {
      const value = registerFor(emitter, node, free)
      const next = jumpsIfTrue ? onTrue : onFalse
      const isWritten = jumpsIfTrue || emitter.unit.isOlder
      const assigns = isComparison(node) ? next === done : isWritten || (next === done && value !== free)
      emitter.emit(assigns ? op.testSet : op.test, node, assigns ? target : value, value, Number(jumpsIfTrue))
      emitter.jump(node, next)
    }
  }

  follow(root, done, done, false)
  emitter.place(done)
}
