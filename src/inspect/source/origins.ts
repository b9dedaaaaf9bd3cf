import type { Expression, FunctionDeclaration, Identifier } from 'luaparse'
import { type InputName, inputsOf } from '../../karmada/operations.ts'
import type { Path } from '../../kube/json.ts'
import { argumentsOf, isCall } from '../../lua/syntax/tree.ts'
import { calleeOf, isAccess, keyOf } from './nodes.ts'
import type { Source } from './source.ts'

/** A place in an input. List indexes start at 0, and `undefined` stands for a key that is computed. */
export interface Origin {
  input: InputName
  steps: (string | number | undefined)[]
}

const MAX_ORIGINS = 8
/** How many names are followed for one expression. It ends cycles, and bounds the work on any script. */
const MAX_NAMES = 40

/** The places in the inputs that an expression may stand for, following locals, loops and parameters. */
export function originsOf(source: Source, expression: Expression): Origin[] {
  const open = new Set<Identifier>()
  let names = 0

  function follow(node: Expression | undefined): Origin[] {
    if (isAccess(node)) {
      const key = keyOf(node)
      return descend(node.base, typeof key === 'number' ? key - 1 : key)
    }
    if (node?.type === 'LogicalExpression') {
      return [...(node.operator === 'or' ? follow(node.left) : []), ...follow(node.right)]
    }
    if (node?.type !== 'Identifier' || ++names > MAX_NAMES) return []
    return source.targetsOf(node).flatMap(followTarget).slice(0, MAX_ORIGINS)
  }

  const descend = (node: Expression | undefined, step: Origin['steps'][number]): Origin[] =>
    follow(node).map(({ input, steps }) => ({ input, steps: [...steps, step] }))

  function followTarget(target: Identifier): Origin[] {
    if (open.has(target)) return []
    open.add(target)
    const origins = givenTo(target)
    open.delete(target)
    return origins
  }

  function givenTo(target: Identifier): Origin[] {
    const parent = source.parentOf(target)
    if (parent?.type === 'ForGenericStatement') {
      const [iterator] = parent.iterators
      const walks = iterator && isCall(iterator) && ['pairs', 'ipairs'].includes(String(calleeOf(iterator)))
      return walks && parent.variables[1] === target ? descend(argumentsOf(iterator)[0], undefined) : []
    }
    if (parent?.type === 'FunctionDeclaration') return passedTo(parent, parent.parameters.indexOf(target))
    return follow(source.assignedTo(target))
  }

  function passedTo(callee: FunctionDeclaration, index: number): Origin[] {
    if (callee === source.entry) {
      const input = inputsOf(source.operation)[index]
      return input ? [{ input, steps: [] }] : []
    }
    if (callee.identifier?.type !== 'Identifier') return []
    return source.usesOf(callee.identifier).flatMap(({ node }) => {
      const call = source.parentOf(node)
      return call && isCall(call) && call.base === node ? follow(argumentsOf(call)[index]) : []
    })
  }

  return follow(expression)
}

/** Whether an origin is the given path, or one of its ancestors. */
export const leadsTo = ({ steps }: Origin, path: Readonly<Path>): boolean =>
  steps.length <= path.length && steps.every((step, i) => step === undefined || step === path[i])

export const comesFrom = (
  source: Source,
  node: Expression,
  input: InputName,
  path: Readonly<Path>,
): boolean =>
  originsOf(source, node).some(
    (origin) => origin.input === input && origin.steps.length === path.length && leadsTo(origin, path),
  )
