import { checkBounds, iterate } from '../runtime/actions.ts'
import { closureOf, register } from '../runtime/bridge.ts'
import { op } from '../runtime/bytecode.ts'
import type {
  Expression,
  ForGenericStatement,
  ForNumericStatement,
  Node,
  RepeatStatement,
  WhileStatement,
} from '../syntax/nodes.ts'
import type { Variable } from '../syntax/scopes.ts'
import { childrenOf, isCall, offsetsOf } from '../syntax/tree.ts'
import { LuaTable, type LuaValue, ScriptFunction } from '../values.ts'
import { compileValues } from './assignments.ts'
import { branch } from './conditions.ts'
import { type Emitter, Label } from './emitter.ts'
import { declineShape } from './faulty-shapes.ts'
import { yieldsMany } from './operands.ts'

type Loop = ForGenericStatement | ForNumericStatement | RepeatStatement | WhileStatement

/** A `for` keeps its own state in three registers, below its variables. */
const hidden = 3

/** The call or `...` whose result an expression begins with, unless a method is then called on it. */
function leadingCall(node: Expression): Expression | undefined {
  if (!('base' in node)) return undefined
  const isMethod = node.type === 'MemberExpression' && node.indexer === ':'
  return !isMethod && (isCall(node.base) || node.base.type === 'VarargLiteral')
    ? node.base
    : leadingCall(node.base)
}

/** gopher-lua fills as many of the loop's three registers as there are values or names, and not all of them. */
function compileIterators(emitter: Emitter, node: ForGenericStatement, base: number): void {
  const { iterators, variables } = node
  const [first] = iterators as [Expression]
  const call = leadingCall(first)
  if (call) emitter.decline({ kind: 'call-before-iterator', node: call })
  compileValues(emitter, node, iterators, base, hidden)
  const isOpen = yieldsMany(iterators.at(-1))
  const spread = variables.length >= iterators.length ? hidden : iterators.length - 1
  const given = isOpen ? spread : Math.max(iterators.length, variables.length)
  if (given >= hidden) return
  // Another function is mostly a closure that keeps its own state, and never looks at what it is given.
  const isNext =
    first.type === 'Identifier' && first.name === 'next' && !emitter.script.scopes.variableOf(first)
  if (isNext) emitter.unit.shapes.push({ kind: 'unset-control', node: first })
  emitter.aside(first, base + hidden, () =>
    argumentsReadBy(register(base), register(base + 1)) >= given ? declineShape('unset-control') : undefined,
  )
}

function argumentsReadBy(iterator: LuaValue, state: LuaValue): number {
  // Of the library's iterators, only those of tables go on from the last key.
  if (typeof iterator === 'function') return state instanceof LuaTable ? 2 : 1
  if (!(iterator instanceof ScriptFunction)) return 0
  const { numparams, is_vararg } = closureOf(iterator).p
  return is_vararg ? Infinity : numparams
}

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
    compileIterators(emitter, node, base)
    emitter.jump(node, test)
  }
  const body = emitter.place()
  if (isNumeric) emitter.preceding.instruction(Infinity)
  else emitter.preceding.loopStart()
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
  emitter.preceding.loopStart()
  branch(emitter, node.condition, false, end, emitter.top)
  emitter.scoped(node, () => {
    emitter.statements(node.body)
    emitter.observeSite(node, 'again')
  })
  emitter.jump(node, start)
}

function compileRepeat(emitter: Emitter, node: RepeatStatement): void {
  const [start, base, done] = [emitter.place(), emitter.top, new Label()]
  emitter.preceding.loopStart()
  emitter.scoped(node, () => {
    emitter.statements(node.body)
    emitter.observeSite(node, 'again')
    const isCaptured = emitter.locals.some(({ captured, register }) => captured && register >= base)
    branch(emitter, node.condition, isCaptured, isCaptured ? done : start, emitter.top)
    if (!isCaptured) return
    emitter.close(node, base)
    emitter.jump(node, start)
    emitter.place(done)
  })
}

export function compileLoop(emitter: Emitter, node: Loop): void {
  const { exit, loops } = emitter
  const end = new Label()
  emitter.exit = { label: end, base: emitter.top, loop: node }
  emitter.loops = [...loops, node]
  if (node.type === 'WhileStatement') compileWhile(emitter, node, end)
  else if (node.type === 'RepeatStatement') compileRepeat(emitter, node)
  else compileFor(emitter, node)
  emitter.place(end)
  emitter.exit = exit
  emitter.loops = loops
}

/** gopher-lua detaches closures at a `break` only if one has taken a local of the loop's own block by then. */
export function compileBreak(emitter: Emitter, node: Node): void {
  const { label, base, loop } = emitter.exit as NonNullable<Emitter['exit']>
  const taken = emitter.locals.filter(
    ({ register, owner, references }) =>
      register >= base &&
      references.some((use) => use.owner !== owner && offsetsOf(use.node)[0] < offsetsOf(node)[0]),
  )
  const isOwn = ({ declaredBy }: Variable): boolean =>
    declaredBy === loop || childrenOf(loop).includes(declaredBy)
  if (taken.some(isOwn)) emitter.close(node, base)
  else if (taken.length > 0) emitter.decline({ kind: 'open-closure', node })
  emitter.jump(node, label)
}
