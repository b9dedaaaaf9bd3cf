import type { Expression } from '../../lua/syntax/nodes.ts'
import { argumentsOf, isCall } from '../../lua/syntax/tree.ts'
import type { Fix } from '../../text/diagnostic.ts'
import { prepend, REQUIRE_KUBE, replace, replaceWhole } from '../source/edits.ts'
import { calleeOf, withoutDefault } from '../source/nodes.ts'
import { comesFrom } from '../source/origins.ts'
import type { Source } from '../source/source.ts'
import type { InputPlace } from './inputs.ts'

/** Where an input's value is computed with or passed on, each with its `or` default if it has one. */
export function usesOf(source: Source, { input, path }: InputPlace): Expression[] {
  const isIt = (node: Expression): boolean => comesFrom(source, withoutDefault(node), input, path)
  return source.nodes.flatMap((node) => {
    if (isCall(node)) return argumentsOf(node).filter(isIt)
    if (node.type !== 'BinaryExpression') return []
    const sides = [node.left, node.right]
    if (!sides.some(isIt) || sides.some(({ type }) => type === 'NilLiteral')) return []
    // Another input that it is compared with is an amount too.
    return sides.filter((side) => source.flow.fieldsOf(side).length > 0)
  })
}

/** Hands each use to `kube`, as the string that `kube` demands. */
export function quantityFixes(source: Source, uses: Expression[]): Fix[] {
  const module = source.scopes.variables.find(
    ({ declaration, owner }) =>
      owner === source.chunk && declaration && source.libraryOf(declaration) === 'kube',
  )
  let parses = false
  const edits = uses.flatMap((node) => {
    const parent = source.parentOf(node)
    const callee = parent && isCall(parent) ? calleeOf(parent) : undefined
    const text = `tostring(${source.textOf(node)}${node.type === 'LogicalExpression' ? '' : ' or 0'})`
    if (callee === 'resourceAdd' || callee === 'getResourceQuantity') return replace(node, text)
    if (!parent || callee === 'tostring' || callee === 'type') return []
    parses = true
    const parsed = `${module?.name ?? 'kube'}.getResourceQuantity(${text})`
    return callee === 'tonumber' ? replace(parent, parsed) : replaceWhole(source, node, parsed)
  })
  if (edits.length === 0) return []
  const imports = parses && !module ? [prepend(source, undefined, [REQUIRE_KUBE])] : []
  return [
    {
      title: parses ? 'Read it with kube.getResourceQuantity' : 'Pass it as a string',
      edits: [...imports, ...edits],
    },
  ]
}
