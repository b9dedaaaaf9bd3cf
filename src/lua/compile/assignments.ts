import { op } from '../runtime/bytecode.ts'
import { store } from '../runtime/operators.ts'
import { running } from '../runtime/session.ts'
import type { AssignmentStatement, Expression, Identifier, Node } from '../syntax/nodes.ts'
import { type Field, isCall } from '../syntax/tree.ts'
import { after, type Emitter, type Operand, operandValue } from './emitter.ts'
import { compileMany, keyFor, operandFor, yieldsMany } from './operands.ts'

type Target = AssignmentStatement['variables'][number]

/** Puts exactly `count` values in the registers from `first` up. Spare ones are computed all the same. */
export function compileValues(
  emitter: Emitter,
  node: Node,
  values: readonly Expression[],
  first: number,
  count: number,
): void {
  const isOpen = yieldsMany(values.at(-1))
  values.forEach((value, offset) => {
    if (isOpen && offset === values.length - 1)
      compileMany(emitter, value, first + offset, Math.max(count - offset, 0))
    else emitter.expression(value, first + offset, first + offset)
  })
  if (isOpen || values.length >= count) return
  emitter.loadNil(node, first + values.length, first + count - 1)
}

function storeName(emitter: Emitter, node: Identifier, source: number, free: number): void {
  const variable = emitter.script.scopes.variableOf(node)
  const { name } = node
  if (!variable)
    emitter.act(node, free, () => store(running().environment.globals, name, operandValue(source)))
  else if (variable.owner === emitter.prototype.owner) emitter.load(node, variable.register, source)
  else emitter.emit(op.setUpvalue, node, source, emitter.upvalueOf(variable))
}

/** gopher-lua makes a call in the register of the last parameter, and ends its stack where it puts a `...`. */
const overwritesLocals = ({ prototype }: Emitter, value: Expression, register: number): boolean =>
  value.type === 'VarargLiteral' || (isCall(value) && register === prototype.numparams - 1)

/**
 * gopher-lua computes each value straight into the register of a local target, so later values see the new
 * one. Before 1.1 it did so only for the last target. Other values pile up in spare registers, and are stored
 * afterwards from right to left. A field that is given a local adds nothing to the pile and still takes one
 * off, so earlier targets get the wrong value.
 */
export function compileAssignment(
  emitter: Emitter,
  targets: readonly Target[],
  values: readonly Expression[],
): void {
  let free = emitter.top
  const keep = (operand: Operand): Operand => {
    free = after(operand, free)
    return operand
  }

  function placeOf(target: Field): [base: Operand, key: Operand] {
    const base = keep(operandFor(emitter, target.base, free))
    const key = keyFor(emitter, target, free)
    if (key !== free) emitter.load(target, free, key)
    return [base, free++]
  }

  /** Where the value waits that `target` is meant to get. Nowhere, if the target has it already. */
  function compute(target: Target, value: Expression | undefined): Operand | undefined {
    if (target.type !== 'Identifier' && value) return keep(operandFor(emitter, value, free))
    const own = emitter.unit.isOlder && target !== targets.at(-1) ? undefined : emitter.registerOf(target)
    if (value && own !== undefined && overwritesLocals(emitter, value, own))
      emitter.decline({ kind: 'overwritten-locals', node: value })
    if (value) emitter.expression(value, own ?? free, free)
    else emitter.loadNil(target, own ?? free)
    const waits =
      own === undefined || (value && (isCall(value) || value.type === 'TableConstructorExpression'))
    return waits ? free++ : undefined
  }

  const places = targets.map((target) => (target.type === 'Identifier' ? undefined : placeOf(target)))
  const waiting: (Operand | undefined)[] = []
  while (waiting.length < targets.length) {
    const value = values[waiting.length]
    if (waiting.length === values.length - 1 && yieldsMany(value)) {
      compileMany(emitter, value, free, targets.length - waiting.length)
      while (waiting.length < targets.length) waiting.push(free++)
    } else waiting.push(compute(targets[waiting.length] as Target, value))
  }
  for (const [offset, spare] of values.slice(targets.length).entries())
    emitter.expression(spare, free + offset, free + offset)

  let pile = free
  for (let position = targets.length - 1; position >= 0; position--) {
    const [target, place, own] = [targets[position] as Target, places[position], waiting[position]]
    if (typeof own === 'number') pile--
    const value = place ? (own as Operand) : own === undefined ? (emitter.registerOf(target) as number) : pile
    if (place)
      emitter.act(target, free, () =>
        store(operandValue(place[0]), operandValue(place[1]), operandValue(value)),
      )
    else if (own !== undefined) storeName(emitter, target as Identifier, value as number, free)
    if (values[position]?.type !== 'FunctionDeclaration') emitter.observeValue(target, value, free)
  }
}
