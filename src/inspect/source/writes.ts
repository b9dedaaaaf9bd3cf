import type { Expression, Node } from '../../lua/syntax/nodes.ts'
import { oncePer } from '../../text/collections.ts'
import { isAccess } from './nodes.ts'
import type { Source } from './source.ts'

/** A place where the script gives a key a value: `a.key = value`, or `key = value` in a table constructor. */
export interface Write {
  node: Node
  value: Expression | undefined
}

export const writesIn: (source: Source) => readonly Write[] = oncePer((source) =>
  source.nodes.flatMap((node): Write[] => {
    if (node.type === 'TableKeyString' || node.type === 'TableKey') return [{ node, value: node.value }]
    return isAccess(node) && source.isTarget(node) ? [{ node, value: source.assignedTo(node) }] : []
  }),
)
