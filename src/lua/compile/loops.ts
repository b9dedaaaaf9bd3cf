import { checkBounds, iterate } from '../runtime/actions.ts'
import { op } from '../runtime/bytecode.ts'
import type {
  ForGenericStatement,
  ForNumericStatement,
  RepeatStatement,
  WhileStatement,
} from '../syntax/nodes.ts'
import { compileValues } from './assignments.ts'
import { branch } from './conditions.ts'
import { type Emitter, Label } from './emitter.ts'

type Loop = ForGenericStatement | ForNumericStatement | RepeatStatement | WhileStatement

/** A `for` keeps its own state in three registers, below its variables. */
const hidden = 3

function compileFor(emitter: Emitter, node: ForGenericStatement | ForNumericStatement): void {
  const base = emitter.top
  const test = new Label()
  const isNumeric = node.type === 'ForNumericStatement'
  const variables = isNumeric ? [node.variable] : node.variables
  if (isNumeric) {
    emitter.expression(node.start, base, base)
    emitter.expression(node.end, base + 1, base + 1)
    if (node.step) emitter.expression(node.step, base + 2, base + 2)
    else emitter.load(node, base + 2, { value: 1 })
    emitter.act(node, base, () => checkBounds(base))
    emitter.jump(node, test, op.forPrepare, base)
  } else {
    compileValues(emitter, node, node.iterators, base, hidden)
    emitter.jump(node, test)
  }
  const body = emitter.place()
  emitter.scoped(node, () => {
    emitter.top += hidden
    emitter.declare(variables)
    emitter.reserve(emitter.top, node)
    emitter.observeLocals(variables)
    emitter.statements(node.body)
    emitter.observeSite(node, 'again')
  })
  emitter.place(test)
  if (!isNumeric) emitter.act(node, base + hidden, () => iterate(base, variables.length))
  emitter.jump(node, body, isNumeric ? op.forLoop : op.iteratorLoop, isNumeric ? base : base + 2)
}

function compileWhile(emitter: Emitter, node: WhileStatement, end: Label): void {
  const start = emitter.place()
  branch(emitter, node.condition, false, end, emitter.top)
  emitter.scoped(node, () => {
    emitter.statements(node.body)
    emitter.observeSite(node, 'again')
  })
  emitter.jump(node, start)
}

function compileRepeat(emitter: Emitter, node: RepeatStatement): void {
  const [start, base, done] = [emitter.place(), emitter.top, new Label()]
  emitter.scoped(node, () => {
    emitter.statements(node.body)
    emitter.observeSite(node, 'again')
    branch(emitter, node.condition, true, done, emitter.top)
    emitter.close(node, base)
    emitter.jump(node, start)
    emitter.place(done)
  })
}

export function compileLoop(emitter: Emitter, node: Loop): void {
  const { exit, loops } = emitter
  const end = new Label()
  emitter.exit = { label: end, base: emitter.top }
  emitter.loops = [...loops, node]
  if (node.type === 'WhileStatement') compileWhile(emitter, node, end)
  else if (node.type === 'RepeatStatement') compileRepeat(emitter, node)
  else compileFor(emitter, node)
  emitter.place(end)
  emitter.exit = exit
  emitter.loops = loops
}
