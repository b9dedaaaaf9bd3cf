import type { Path } from '../../kube/json.ts'
import type { Expression, Node } from '../../lua/syntax/nodes.ts'
import { oncePer } from '../../text/collections.ts'
import { isAccess, keyOf, withoutDefault } from './nodes.ts'
import { leadsTo } from './origins.ts'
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

/** The write that most likely put a path, or else its nearest ancestor, into a result. */
export function writeOf(source: Source, path: Readonly<Path>): Write | undefined {
  const writes = writesIn(source)
  const keys = path.filter((step) => typeof step === 'string').reverse()
  for (const [depth, key] of keys.entries()) {
    const agreement = ({ node }: Write): number =>
      keysAbove(source, node).filter((above, i) => above === keys[depth + i]).length
    const [best] = writes
      .filter(({ node }) => keyOf(node) === key)
      .reverse()
      .sort((a, b) => agreement(b) - agreement(a))
    if (best) return best
  }
  return undefined
}

/** A write's own key, then those of the tables it goes into, as far as the source shows them. */
function keysAbove(source: Source, node: Node | undefined): string[] {
  if (!node) return []
  const key = keyOf(node)
  const own = typeof key === 'string' ? [key] : []
  if (isAccess(node)) return [...own, ...keysAbove(source, withoutDefault(node.base))]
  if (node.type === 'Identifier') {
    const steps = source.flow.fieldsOf(node)[0]?.steps ?? [node.name]
    return steps.filter((step) => typeof step === 'string').reverse()
  }
  const parent = source.parentOf(node)
  if (parent?.type !== 'AssignmentStatement' && parent?.type !== 'LocalStatement') {
    return node.type.startsWith('Table') ? [...own, ...keysAbove(source, parent)] : []
  }
  return keysAbove(source, parent.variables[(parent.init as Node[]).indexOf(node)])
}

/** The assignment to a path, or to its nearest ancestor. `x = x or {}` overwrites nothing. */
export function overwriteOf(source: Source, path: Readonly<Path>): Write | undefined {
  const candidates = writesIn(source).flatMap((write) => {
    const { node, value } = write
    if (!isAccess(node) || (value && source.textOf(value).startsWith(`${source.textOf(node)} or`))) return []
    const origin = source.flow.fieldsOf(node).find((each) => each.input === 'desired' && leadsTo(each, path))
    return origin ? { write, depth: origin.steps.length } : []
  })
  return candidates.reverse().sort((a, b) => b.depth - a.depth)[0]?.write
}
