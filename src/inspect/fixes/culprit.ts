import type { Args, RunError } from '../../karmada/types.ts'
import { getIn, isObject, type Json } from '../../kube/json.ts'
import type { Expression, Node } from '../../lua/syntax/nodes.ts'
import { argumentsOf, isCall, offsetsOf, rangeOf } from '../../lua/syntax/tree.ts'
import type { Steps } from '../../resource/steps.ts'
import { valueIn } from '../search/places.ts'
import { calleeOf, isAccess, keyOf } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'

/** An expression whose value may have made a run fail, and what the script used it as. */
export interface Suspect {
  node: Expression
  wanted?: 'table' | 'number' | 'string'
}

const typeNamed = (name: string | undefined): Suspect['wanted'] =>
  name === 'table' || name === 'number' || name === 'string' ? name : undefined

const isMethod = (node: Node): boolean => node.type === 'MemberExpression' && node.indexer === ':'

/** Whether the run failed on a nil, and not on a value of the wrong type. */
export const failsOnNil = ({ cause }: RunError): boolean =>
  cause !== undefined &&
  ('types' in cause ? cause.types.includes('nil') : 'type' in cause && cause.type === 'nil')

/** The operands of the expression that failed. */
function suspectsOf(source: Source, { cause, offsets }: RunError): Suspect[] {
  const nodes = source.nodes.filter(
    (node) => offsetsOf(node)[0] === offsets?.[0] && offsetsOf(node)[1] === offsets[1],
  )
  const calls = nodes.filter(isCall)
  const operands = (operators: string[], types: string[], wanted: Suspect['wanted']): Suspect[] =>
    nodes.flatMap((node) => {
      if (node.type !== 'BinaryExpression' || !operators.includes(node.operator)) return []
      // `>` and `>=` name their right side first.
      const sides = node.operator.startsWith('>') ? [node.right, node.left] : [node.left, node.right]
      const nilSides = sides.filter((_, i) => types[i] === 'nil')
      return (nilSides.length > 0 ? nilSides : sides).map((side) => ({ node: side, wanted }))
    })

  switch (cause?.kind) {
    case 'index':
      return nodes
        .filter(isAccess)
        .filter((node) => String(keyOf(node) ?? cause.key) === cause.key)
        .map((node) => ({ node: node.base, wanted: isMethod(node) ? 'string' : 'table' }))
    case 'binary':
      return operands([cause.operator], cause.types, cause.operator === '..' ? 'string' : 'number')
    case 'compare':
      return operands(['<', '<=', '>', '>='], cause.types, cause.types.map(typeNamed).find(Boolean))
    case 'unary':
      return nodes.flatMap((node) =>
        node.type === 'UnaryExpression' && node.operator === cause.operator
          ? { node: node.argument, wanted: cause.operator === '#' ? 'table' : 'number' }
          : [],
      )
    case 'argument':
      return calls.flatMap((call) => {
        const node = argumentsOf(call)[cause.position - (isMethod(call.base) ? 2 : 1)]
        return node && calleeOf(call) === cause.callee ? { node, wanted: typeNamed(cause.expected) } : []
      })
    case 'call':
      return calls.map((call) => ({ node: call.base }))
    case 'refused':
      return calls.filter((call) => calleeOf(call) === cause.callee).map((call) => ({ node: call.base }))
    case 'loop-bound':
      return nodes.flatMap((node) =>
        node.type === 'ForNumericStatement'
          ? {
              node: { init: node.start, limit: node.end, step: node.step }[cause.role] ?? node.end,
              wanted: 'number',
            }
          : [],
      )
    case 'key':
      return nodes.flatMap((node) => (node.type === 'IndexExpression' ? { node: node.index } : []))
    default:
      return []
  }
}

/** The suspect that was nil: the one that reads something this input lacks, or else the only one that could be. */
export function nilSuspect(source: Source, error: RunError, args: Args): Suspect | undefined {
  const suspects = suspectsOf(source, error).filter(({ node }) => mayBeNil(source.definitionOf(node)))
  const seen =
    error.nilPath &&
    suspects.find(({ node }) => JSON.stringify(rangeOf(node)) === JSON.stringify(error.range))
  if (seen) return seen
  const absent = suspects.find(({ node }) =>
    source.flow.fieldsOf(node).some(({ input, steps }) => isAbsent(valueIn(args, input), steps)),
  )
  if (absent || suspects.length === 1) return absent ?? suspects[0]
  // What comes from the input and is not absent cannot be it.
  const rest = suspects.filter(({ node }) => source.flow.fieldsOf(node).length === 0 && causeOf(source, node))
  return rest.length === 1 ? rest[0] : undefined
}

function mayBeNil(node: Expression): boolean {
  if (node.type !== 'LogicalExpression') return node.type === 'Identifier' || isAccess(node) || isCall(node)
  return mayBeNil(node.right) || (node.operator === 'and' && mayBeNil(node.left))
}

function isAbsent(value: Json | undefined, steps: Steps): boolean {
  if (value === undefined || value === null) return true
  if (steps.length === 0) return false
  const [step, ...rest] = steps
  if (step) return isAbsent(getIn(value, [step]), rest)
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
