import { allocate, sizes } from '../meter.ts'
import { index, openRegisters, registers, storeItems } from '../runtime/actions.ts'
import { register } from '../runtime/bridge.ts'
import { op } from '../runtime/bytecode.ts'
import { arithmetic, concat, lengthOf, olderArithmetic, store } from '../runtime/operators.ts'
import { running } from '../runtime/session.ts'
import type {
  BinaryExpression,
  Expression,
  Identifier,
  TableConstructorExpression,
  UnaryExpression,
} from '../syntax/nodes.ts'
import { concatOperands } from '../syntax/scopes.ts'
import { LuaTable } from '../values.ts'
import { compileComparison, compileLogical, isComparison } from './conditions.ts'
import { after, type Emitter, operandValue } from './emitter.ts'
import { all, compileMany, constantOf, keyFor, operandFor, registerFor, yieldsMany } from './operands.ts'

/** List items wait in registers, and are stored this many at a time. So they win over an explicit `[1] =`. */
const itemsPerStore = 50

function compileName(emitter: Emitter, node: Identifier, target: number): void {
  const variable = emitter.script.scopes.variableOf(node)
  const { name } = node
  if (!variable) emitter.act(node, target, () => running().environment.globals.get(name))
  else if (variable.owner === emitter.prototype.owner) emitter.load(node, target, variable.register)
  else emitter.emit(op.getUpvalue, node, target, emitter.upvalueOf(variable))
}

function newTable(): LuaTable {
  const table = new LuaTable()
  running().observer?.created?.(table)
  return table
}

function compileTable(emitter: Emitter, node: TableConstructorExpression, table: number): void {
  emitter.act(node, table, newTable)
  const first = table + 1
  let stored = 0
  let waiting = 0

  function storeWaiting(isOpen = false): void {
    const [firstKey, count] = [stored + 1, waiting]
    emitter.act(node, table, () =>
      storeItems(
        register(table) as LuaTable,
        firstKey,
        isOpen ? openRegisters(first) : registers(first, count),
      ),
    )
    stored += waiting
    waiting = 0
  }

  for (const field of node.fields) {
    const free = first + waiting
    const isOpen = field === node.fields.at(-1) && yieldsMany(field.value)
    // gopher-lua stores the last full batch again, from registers that it has since used for this field.
    if (stored > 0 && waiting === 0 && (isOpen || field.type !== 'TableValue'))
      emitter.decline({ kind: 'fiftieth-item', node: field })
    if (field.type !== 'TableValue') {
      const key = field.type === 'TableKey' ? operandFor(emitter, field.key, free) : { value: field.key.name }
      const value = operandFor(emitter, field.value, after(key, free))
      // Only a computed key can fail, and gopher-lua blames the line of the brace.
      emitter.act(
        field.type === 'TableKey' && field.key.type !== 'StringLiteral' ? node : field,
        after(value, after(key, free)),
        () => store(register(table), operandValue(key), operandValue(value)),
      )
      // After list items, gopher-lua takes the value of a final `key = call()` for one more item.
      if (isOpen && waiting > 0) waiting += key === free ? 2 : 1
    } else if (isOpen) {
      compileMany(emitter, field.value, free, all)
      storeWaiting(true)
    } else {
      emitter.expression(field.value, free, free)
      if (++waiting === itemsPerStore) storeWaiting()
    }
  }
  if (waiting > 0) storeWaiting()
}

function compileBinary(emitter: Emitter, node: BinaryExpression, target: number, free: number): void {
  if (node.operator === '..') {
    const operands = concatOperands(node)
    for (const [offset, operand] of operands.entries())
      emitter.expression(operand, free + offset, free + offset)
    emitter.act(node, target, () => concat(registers(free, operands.length)))
    return
  }
  const operator = node.operator as keyof typeof arithmetic
  const left = operandFor(emitter, node.left, free)
  const right = operandFor(emitter, node.right, after(left, free))
  const calculate = (emitter.unit.isOlder ? olderArithmetic : arithmetic)[operator]
  if (operator === '%' || operator === '^')
    emitter.act(node, target, () => calculate(operandValue(left), operandValue(right)))
  else emitter.emit(op[operator], node, target, emitter.encode(left), emitter.encode(right))
  if (operator !== '+' && operator !== '-') dropSignOfZero(emitter, node, target)
}

/** gopher-lua keeps one zero for the results of arithmetic, which is positive. */
function dropSignOfZero(emitter: Emitter, node: Expression, target: number): void {
  emitter.emit(op['+'], node, target, target, emitter.encode({ value: 0 }))
}

function compileUnary(emitter: Emitter, node: UnaryExpression, target: number, free: number): void {
  const argument = registerFor(emitter, node.argument, free)
  if (node.operator === '#') emitter.act(node, target, () => lengthOf(register(argument)))
  else emitter.emit(node.operator === 'not' ? op.not : op.negate, node, target, argument)
  if (node.operator === '-' && emitter.unit.isOlder) dropSignOfZero(emitter, node, target)
}

export function compileExpression(emitter: Emitter, node: Expression, target: number, free: number): void {
  const constant = constantOf(emitter, node)
  if (constant !== undefined) {
    emitter.load(node, target, constant)
    return
  }
  switch (node.type) {
    case 'Identifier':
      compileName(emitter, node, target)
      break
    case 'MemberExpression':
    case 'IndexExpression': {
      const base = registerFor(emitter, node.base, free)
      const key = keyFor(emitter, node, after(base, free))
      emitter.act(node, target, () => index(register(base), operandValue(key)))
      break
    }
    case 'BooleanLiteral':
      emitter.load(node, target, node)
      break
    case 'NilLiteral':
      emitter.loadNil(node, target)
      break
    case 'BinaryExpression':
      if (isComparison(node)) compileComparison(emitter, node, target, free)
      else compileBinary(emitter, node, target, free)
      break
    case 'LogicalExpression':
      compileLogical(emitter, node, target, free)
      break
    case 'UnaryExpression':
      compileUnary(emitter, node, target, free)
      break
    case 'FunctionDeclaration':
      emitter.aside(node, free, () => void allocate(sizes.table))
      emitter.emit(op.closure, node, target, emitter.prototype.p.push(emitter.inner(node)) - 1)
      break
    default:
      if (node.type === 'TableConstructorExpression') compileTable(emitter, node, free)
      else compileMany(emitter, node, free, 1)
      if (target !== free) emitter.load(node, target, free)
  }
}
