import { diffArrays } from 'diff'
import type { Node } from '../../lua/syntax/nodes.ts'
import { lineOf } from '../../lua/syntax/tree.ts'
import type { Source } from '../source/source.ts'
import { type Both, onBoth } from './pair.ts'

/** Past this many edits, every line counts as changed. */
const MAX_EDITS = 2000

function signatureOf(node: Node): string {
  if (node.type === 'Identifier') return node.name
  return [
    node.type,
    'operator' in node ? node.operator : '',
    'value' in node && typeof node.value !== 'object' ? node.value : '',
  ].join(' ')
}

/** The script with each local replaced by its number. */
const withoutNames = ({ nodes, scopes }: Source): string =>
  nodes
    .map((node) => {
      const variable = node.type === 'Identifier' ? scopes.variableOf(node) : undefined
      return variable ? scopes.variables.indexOf(variable) : signatureOf(node)
    })
    .join('\n')

/** The lines whose code differs. Comments and layout do not count, nor does a change of nothing but locals' names. */
export function changedLines(sources: Both<Source | undefined>): Both<Set<number>> {
  const { before, after } = sources
  if (before && after && withoutNames(before) === withoutNames(after)) return onBoth(() => new Set())
  const nodes = onBoth((side) => sources[side]?.nodes ?? [])
  const parts = diffArrays(nodes.before.map(signatureOf), nodes.after.map(signatureOf), {
    maxEditLength: MAX_EDITS,
  })
  return onBoth((side) => {
    const own = parts?.filter((part) => !part[side === 'before' ? 'added' : 'removed'])
    const isChanged = own?.flatMap(({ value, added, removed }) => value.map(() => added || removed))
    return new Set(nodes[side].filter((_, index) => isChanged?.[index] ?? true).map(lineOf))
  })
}
