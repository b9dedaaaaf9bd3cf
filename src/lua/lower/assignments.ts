import type { AssignmentStatement, Expression, Identifier } from 'luaparse'
import { isCall } from '../syntax/tree.ts'
import { type Field, fieldOf, lowerExpression, lowerKey, lowerList, yieldsMany } from './expressions.ts'
import { assignLogical, hasAnd } from './logical.ts'
import type { Writer } from './writer.ts'

type Target = Identifier | Field

/** `lowerValue` is a function because the target stands first in the source. */
export function assignOne(writer: Writer, target: Target, lowerValue: () => string): string {
  if (target.type === 'Identifier') return `${writer.name(target)}=${lowerValue()};`
  const { line } = writer
  const base = lowerExpression(writer, target.base)
  const key = lowerKey(writer, target)
  const value = lowerValue()
  return writer.line === line ? `${fieldOf(base, target, key)}=${value};` : `store(${base},${key},${value});`
}

function assignRegister(writer: Writer, target: Identifier, value: Expression | undefined): string {
  const name = writer.name(target)
  const code =
    value && hasAnd(value)
      ? assignLogical(writer, name, value)
      : `${name}=${value ? lowerExpression(writer, value) : 'nil'};`
  return code + writer.recordVariables([target])
}

/**
 * gopher-lua computes each value straight into the register of a local target, so later values see the new
 * one. Other values pile up in spare registers, and are stored afterwards from right to left. A field that
 * is given a local adds nothing to the pile and still takes one off, so earlier targets get the wrong value.
 */
function assignMany(writer: Writer, { variables, init }: AssignmentStatement): string {
  let code = ''
  const pile: string[] = []
  const keep = (value: string, count = 1): string[] => {
    const names = Array.from({ length: count }, (_, index) => `t${pile.length + index}`)
    pile.push(...names)
    code += `local ${names.join(',')}=${value};`
    return names
  }
  const keepUnlessRegister = (node: Expression): string[] =>
    node.type === 'Identifier' && writer.isRegister(node)
      ? [writer.name(node)]
      : keep(lowerExpression(writer, node))

  const places = variables.map((target) =>
    target.type === 'Identifier'
      ? writer.name(target)
      : `${keepUnlessRegister(target.base)}[${keep(lowerKey(writer, target))}]`,
  )

  /** Where the value waits that `target` is meant to get. Nowhere, if the target has it already. */
  function compute(target: Target, value: Expression | undefined): string[] {
    if (target.type === 'Identifier' && writer.isRegister(target)) {
      code += assignRegister(writer, target, value)
      const isStoredAgain = value && (isCall(value) || value.type === 'TableConstructorExpression')
      return isStoredAgain ? keep(writer.name(target)) : []
    }
    if (!value) return keep('nil')
    return target.type === 'Identifier' ? keep(lowerExpression(writer, value)) : keepUnlessRegister(value)
  }

  const waiting: (string | undefined)[] = []
  for (const [index, target] of variables.entries()) {
    if (index < waiting.length) break
    const value = init[index]
    if (value && index === init.length - 1 && yieldsMany(value)) {
      waiting.push(...keep(lowerExpression(writer, value), variables.length - index))
    } else waiting.push(compute(target, value)[0])
  }
  if (init.length > variables.length)
    code += `local spare=${lowerList(writer, init.slice(variables.length))};`

  for (const [index, target] of [...variables.entries()].reverse()) {
    const own = waiting[index]
    if (own === undefined) continue
    const top = pile.pop() ?? own
    code += `${places[index]}=${writer.recorded(target, target.type === 'Identifier' ? top : own)};`
  }
  return `do ${code}end;`
}

export function lowerAssignment(writer: Writer, node: AssignmentStatement): string {
  const [target] = node.variables
  const [value] = node.init
  if (!target || !value || node.variables.length > 1 || node.init.length > 1) return assignMany(writer, node)
  if (target.type === 'Identifier' && writer.isRegister(target)) return assignRegister(writer, target, value)
  return assignOne(writer, target, () => writer.recorded(target, lowerExpression(writer, value)))
}
