import type { AssignmentStatement, Expression, Identifier } from 'luaparse'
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
 * one. Other targets, and the results of a final call, are stored afterwards, from right to left.
 */
function assignMany(writer: Writer, { variables, init }: AssignmentStatement): string {
  let code = ''
  let temporaries = 0
  const temporary = (): string => `t${temporaries++}`
  const keep = (value: string): string => {
    const name = temporary()
    code += `local ${name}=${value};`
    return name
  }
  const keepUnlessRegister = (node: Expression): string =>
    node.type === 'Identifier' && writer.isRegister(node)
      ? writer.name(node)
      : keep(lowerExpression(writer, node))

  const places = variables.map((target) =>
    target.type === 'Identifier'
      ? writer.name(target)
      : `${keepUnlessRegister(target.base)}[${keep(lowerKey(writer, target))}]`,
  )
  const stores: string[] = []
  let results: string[] = []
  for (const [index, target] of variables.entries()) {
    const value = init[index]
    if (value && index === init.length - 1 && yieldsMany(value)) {
      results = variables.slice(index).map(temporary)
      code += `local ${results.join(',')}=${lowerExpression(writer, value)};`
    }
    const store = (source: string): string => `${places[index]}=${writer.recorded(target, source)};`
    const result = results.shift()
    if (result) stores.unshift(store(result))
    else if (target.type === 'Identifier' && writer.isRegister(target))
      code += assignRegister(writer, target, value)
    else if (!value) stores.unshift(store('nil'))
    else if (target.type === 'Identifier') stores.unshift(store(keep(lowerExpression(writer, value))))
    else stores.unshift(store(keepUnlessRegister(value)))
  }
  if (init.length > variables.length) keep(lowerList(writer, init.slice(variables.length)))
  return `do ${code}${stores.join('')}end;`
}

export function lowerAssignment(writer: Writer, node: AssignmentStatement): string {
  const [target] = node.variables
  const [value] = node.init
  if (!target || !value || node.variables.length > 1 || node.init.length > 1) return assignMany(writer, node)
  if (target.type === 'Identifier' && writer.isRegister(target)) return assignRegister(writer, target, value)
  return assignOne(writer, target, () => writer.recorded(target, lowerExpression(writer, value)))
}
