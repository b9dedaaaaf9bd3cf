import type { Expression } from '../../lua/syntax/nodes.ts'
import { argumentsOf, isCall } from '../../lua/syntax/tree.ts'
import type { Fix } from '../../text/diagnostic.ts'
import type { Trial } from '../search/input.ts'
import { type Place, valueIn } from '../search/places.ts'
import {
  indentUnit,
  insertBefore,
  prepend,
  REQUIRE_KUBE,
  replace,
  replaceWhole,
  unusedName,
} from '../source/edits.ts'
import { calleeOf, contains, startOf, withoutDefault } from '../source/nodes.ts'
import { comesFrom } from '../source/origins.ts'
import type { Source } from '../source/source.ts'

/** Where an input's value is computed with or passed on, each with its `or` default if it has one. */
export function usesOf(source: Source, { input, path }: Place): Expression[] {
  const isIt = (node: Expression): boolean => comesFrom(source, withoutDefault(node), input, path)
  // Another input that it is compared with is an amount too.
  const isInput = (node: Expression): boolean => source.flow.fieldsOf(node).length > 0
  return source.nodes.flatMap((node) => {
    if (isCall(node)) {
      const isChoice = ['min', 'max'].includes(String(calleeOf(node))) && argumentsOf(node).some(isIt)
      return argumentsOf(node).filter(isChoice ? isInput : isIt)
    }
    if (node.type !== 'BinaryExpression') return []
    const sides = [node.left, node.right]
    if (!sides.some(isIt) || sides.some(({ type }) => type === 'NilLiteral')) return []
    return sides.filter(isInput)
  })
}

/** Whether a run read an amount that is written as text. Only there may a fix for quantities change the answer. */
export const readsAmountAsText = ({ args, run }: Trial, places: readonly Place[]): boolean =>
  (run.reads ?? []).some(
    ({ input, path }) =>
      places.some((place) => place.input === input && place.path.at(-1) === path.at(-1)) &&
      typeof valueIn(args, input, path) === 'string',
  )

const READER = 'amountOf'

/** `kube` reads "700m" as 0.7000000000000001, which Karmada would round up to 700000001n. */
const readerOf = (source: Source, name: string, kube: string): string[] => [
  `local function ${name}(quantity)`,
  `${indentUnit(source)}local amount = ${kube}.getResourceQuantity(tostring(quantity or 0))`,
  `${indentUnit(source)}return tonumber(string.format("%.9f", amount))`,
  'end',
]

/** Hands each use to `kube`, as the string that `kube` demands. */
export function quantityFixes(source: Source, uses: Expression[]): Fix[] {
  const first = source.chunk.body.find((statement) => uses.some((use) => contains(statement, use)))
  if (!first) return []
  // An earlier fix may have added it.
  const known = source.chunk.body.find(
    (node) =>
      startOf(node) < startOf(first) && source.textOf(node).startsWith(`local function ${READER}(quantity)`),
  )
  const reader = known ? READER : unusedName(source, READER)
  let parses = false
  const edits = uses.flatMap((node) => {
    const parent = source.parentOf(node)
    const callee = parent && isCall(parent) ? calleeOf(parent) : undefined
    const text = source.textOf(node)
    if (callee === 'resourceAdd' || callee === 'getResourceQuantity')
      return replace(node, `tostring(${text}${node.type === 'LogicalExpression' ? '' : ' or 0'})`)
    if (!parent || callee === 'tostring' || callee === 'type') return []
    parses = true
    const parsed = `${reader}(${text})`
    if (callee === 'tonumber') return replace(parent, parsed)
    return callee === undefined ? replaceWhole(source, node, parsed) : replace(node, parsed)
  })
  if (edits.length === 0) return []
  if (!parses) return [{ title: 'Pass it as a string', edits }]
  if (known) return [{ title: `Read it with ${READER}`, edits }]

  const module = source.scopes.variables.find(
    ({ declaration, owner }) =>
      owner === source.chunk &&
      declaration &&
      startOf(declaration) < startOf(first) &&
      source.libraryOf(declaration) === 'kube',
  )
  const lines = [...(module ? [] : [REQUIRE_KUBE, '']), ...readerOf(source, reader, module?.name ?? 'kube')]
  const helper = module ? insertBefore(source, first, [...lines, '']) : prepend(source, undefined, lines)
  return [{ title: 'Read it with kube.getResourceQuantity', edits: [helper, ...edits] }]
}
