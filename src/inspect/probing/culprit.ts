import type { Expression, Node } from 'luaparse'
import type { Args, RunError } from '../../karmada/types.ts'
import { getIn, isObject, type Json } from '../../kube/json.ts'
import { argumentsOf, isCall, offsetsOf, rangeOf } from '../../lua/syntax/tree.ts'
import { calleeOf, isAccess, keyOf, spansLine } from '../source/nodes.ts'
import { type Origin, originsOf } from '../source/origins.ts'
import type { Source } from '../source/source.ts'
import { valueIn } from './inputs.ts'

/** An expression whose value may have made a run fail, and what the script used it as. */
export interface Suspect {
  node: Expression
  wanted?: 'table' | 'number' | 'string'
}

const OPERATORS: Record<string, string> = {
  add: '+',
  sub: '-',
  mul: '*',
  div: '/',
  mod: '%',
  pow: '^',
  concat: '..',
}

const typeNamed = (name: string | undefined): Suspect['wanted'] =>
  name === 'table' || name === 'number' || name === 'string' ? name : undefined

/** Karmada's messages name a line and an operation but never a variable: these are the operands that fit. */
function suspectsOf(source: Source, { message, line }: RunError): Suspect[] {
  const nodes = source.nodes.filter((node) => spansLine(node, line))
  const types = /(\w+) (?:and|with) (\w+)$/.exec(message)?.slice(1) ?? []
  const operands = (operators: (string | undefined)[], wanted: Suspect['wanted']): Suspect[] =>
    nodes.flatMap((node) => {
      if (node.type !== 'BinaryExpression' || !operators.includes(node.operator)) return []
      // `>` and `>=` name their right side first.
      const sides = node.operator.startsWith('>') ? [node.right, node.left] : [node.left, node.right]
      const nilSides = sides.filter((_, i) => types[i] === 'nil')
      return (nilSides.length > 0 ? nilSides : sides).map((side) => ({ node: side, wanted }))
    })
  const calls = nodes.filter(isCall)

  const key = /non-table object\(\w+\) with key '(.*)'/.exec(message)?.[1]
  if (key !== undefined) {
    const fits = nodes.filter(isAccess).filter((node) => String(keyOf(node) ?? key) === key)
    const isMethod = (node: Node): boolean => node.type === 'MemberExpression' && node.indexer === ':'
    return fits.map((node) => ({ node: node.base, wanted: isMethod(node) ? 'string' : 'table' }))
  }
  const operation = /cannot perform (\w+) operation/.exec(message)?.[1]
  if (operation) return operands([OPERATORS[operation]], operation === 'concat' ? 'string' : 'number')
  const compared = /attempt to compare (\w+) with (\w+)/.exec(message)
  if (compared) return operands(['<', '<=', '>', '>='], typeNamed(compared[1]) ?? typeNamed(compared[2]))
  const [, position, callee, expected] = /bad argument #(\d+) to (\S+) \((\w+)/.exec(message) ?? []
  if (position) {
    return calls.flatMap((call) => {
      const self = call.base.type === 'MemberExpression' && call.base.indexer === ':' ? 1 : 0
      const node = argumentsOf(call)[Number(position) - 1 - self]
      return node && calleeOf(call) === callee ? [{ node, wanted: typeNamed(expected) }] : []
    })
  }
  if (/non-function object|is not supported/.test(message)) {
    const named = calls.filter((call) => message.includes(`${calleeOf(call)} is not supported`))
    return (named.length > 0 ? named : calls).map((call) => ({ node: call.base }))
  }
  return nodes.flatMap((node): Suspect[] => {
    if (node.type === 'UnaryExpression' && message.includes(node.operator === '#' ? '__len' : '__unm')) {
      return node.operator === 'not'
        ? []
        : [{ node: node.argument, wanted: node.operator === '#' ? 'table' : 'number' }]
    }
    if (node.type === 'ForNumericStatement' && message.includes('for statement')) {
      return [node.start, node.end].map((bound) => ({ node: bound, wanted: 'number' }))
    }
    return node.type === 'IndexExpression' && message.includes('table index is nil')
      ? [{ node: node.index }]
      : []
  })
}

/** The suspect that was nil: the one that reads something this input lacks, or else the only one that could be. */
export function nilSuspect(source: Source, error: RunError, args: Args): Suspect | undefined {
  const suspects = suspectsOf(source, error).filter(({ node }) => mayBeNil(source.definitionOf(node)))
  const seen =
    error.nilPath &&
    suspects.find(({ node }) => JSON.stringify(rangeOf(node)) === JSON.stringify(error.range))
  if (seen) return seen
  const absent = suspects.find(({ node }) =>
    originsOf(source, node).some(({ input, steps }) => isAbsent(valueIn(args, input), steps)),
  )
  if (absent || suspects.length === 1) return absent ?? suspects[0]
  // What comes from the input and is not absent cannot be it.
  const rest = suspects.filter(({ node }) => originsOf(source, node).length === 0 && causeOf(source, node))
  return rest.length === 1 ? rest[0] : undefined
}

function mayBeNil(node: Expression): boolean {
  if (node.type !== 'LogicalExpression') return node.type === 'Identifier' || isAccess(node) || isCall(node)
  return mayBeNil(node.right) || (node.operator === 'and' && mayBeNil(node.left))
}

function isAbsent(value: Json | undefined, steps: Origin['steps']): boolean {
  if (value === undefined || value === null) return true
  if (steps.length === 0) return false
  const [step, ...rest] = steps
  if (step !== undefined) return isAbsent(getIn(value, [step]), rest)
  const children = Array.isArray(value) ? value : isObject(value) ? Object.values(value) : []
  return children.length === 0 || children.some((child) => isAbsent(child, rest))
}

/** The same for every problem that stems from one field access or one undefined name. */
export function causeOf(source: Source, node: Expression): string | undefined {
  const definition = source.definitionOf(node)
  if (isAccess(definition)) return `access ${offsetsOf(definition)}`
  const isUndefined = source.isGlobal(definition) && source.targetsOf(definition).length === 0
  return isUndefined ? `global ${definition.name}` : undefined
}
