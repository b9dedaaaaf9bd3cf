import { noteReturn } from '../runtime/actions.ts'
import { op } from '../runtime/bytecode.ts'
import type { Jump } from '../syntax/jumps.ts'
import type {
  Expression,
  Identifier,
  IfStatement,
  LabelStatement,
  LocalStatement,
  ReturnStatement,
  Statement,
} from '../syntax/nodes.ts'
import { declaresFunction } from '../syntax/scopes.ts'
import { isCall, offsetsOf } from '../syntax/tree.ts'
import { compileAssignment, compileValues } from './assignments.ts'
import { branch } from './conditions.ts'
import { type Emitter, Label } from './emitter.ts'
import { compileBreak, compileLoop } from './loops.ts'
import { all, compileCall, compileList, isLiteral, yieldsMany } from './operands.ts'

function compileLocal(emitter: Emitter, node: LocalStatement): void {
  compileValues(emitter, node, node.init, emitter.top, node.variables.length)
  emitter.declare(node.variables)
  if (node.init.length > 0 && !declaresFunction(node)) emitter.observeLocals(node.variables)
}

function compileReturn(emitter: Emitter, node: ReturnStatement): void {
  const { top } = emitter
  const values = node.arguments
  const [first] = values
  emitter.aside(node, top, () => noteReturn(node))
  if (values.length === 1 && yieldsMany(first) && isCall(first)) {
    compileCall(emitter, first, top, op.tailCall, all)
    emitter.emit(op.return, node, top, 0)
    return
  }
  const count = compileList(emitter, values, top)
  // Nothing may come between an open list of values and the instruction that takes it.
  for (let offset = 0; offset < count; offset++) {
    if (!isLiteral(values[offset] as Expression)) emitter.observeValue(node, top + offset, top + count)
  }
  emitter.emit(op.return, node, top, count + 1)
}

function compileIf(emitter: Emitter, { clauses }: IfStatement): void {
  const end = new Label()
  for (const [index, clause] of clauses.entries()) {
    const next = new Label()
    if (clause.type !== 'IfClause') emitter.observeSite(clause)
    if (clause.type !== 'ElseClause') branch(emitter, clause.condition, false, next, emitter.top)
    emitter.scoped(clause, () => emitter.statements(clause.body))
    const following = clauses[index + 1]
    if (following && (following.type !== 'ElseClause' || following.body.length > 0)) emitter.jump(clause, end)
    emitter.place(next)
  }
  emitter.place(end)
}

function labelOf({ labels }: Emitter, node: LabelStatement): Label {
  if (!labels.has(node)) labels.set(node, new Label())
  return labels.get(node) as Label
}

function compileLabel(emitter: Emitter, node: LabelStatement): void {
  emitter.place(labelOf(emitter, node))
  const isLoop = [...emitter.script.jumps].some(
    ([from, { label }]) => label === node && offsetsOf(from)[0] > offsetsOf(node)[0],
  )
  if (isLoop) emitter.preceding.loopStart()
}

export function compileStatement(emitter: Emitter, node: Statement): void {
  if (node.type !== 'LabelStatement') emitter.observeSite(node)
  switch (node.type) {
    case 'LocalStatement':
      compileLocal(emitter, node)
      break
    case 'AssignmentStatement':
      compileAssignment(emitter, node.variables, node.init)
      break
    case 'CallStatement':
      compileCall(emitter, node.expression, emitter.top, op.call, 0)
      break
    case 'FunctionDeclaration':
      if (node.isLocal) {
        emitter.expression(node, emitter.top, emitter.top)
        emitter.declare([node.identifier as Identifier])
      } else compileAssignment(emitter, [node.identifier as Identifier], [node])
      break
    case 'ReturnStatement':
      compileReturn(emitter, node)
      break
    case 'IfStatement':
      compileIf(emitter, node)
      break
    case 'DoStatement':
      emitter.scoped(node, () => emitter.statements(node.body))
      break
    case 'BreakStatement':
      compileBreak(emitter, node)
      break
    case 'GotoStatement': {
      const { label, closesFrom } = emitter.script.jumps.get(node) as Jump
      // gopher-lua always has an instruction here, even with nothing to close.
      emitter.preceding.instruction()
      emitter.close(node, closesFrom)
      emitter.jump(node, labelOf(emitter, label))
      break
    }
    case 'LabelStatement':
      compileLabel(emitter, node)
      break
    default:
      compileLoop(emitter, node)
  }
}
