import { type Operation, operations } from '../karmada/operations.ts'
import { toText } from '../lua/bytes.ts'
import type { Node } from '../lua/syntax/nodes.ts'
import { parse } from '../lua/syntax/parse.ts'
import { rangeOf, walk } from '../lua/syntax/tree.ts'
import type { Range } from '../text/positions.ts'

/** A place where a script names a table key: `t.key`, `{ key = … }` or the text `"key"`. */
interface KeyUse {
  use: 'read' | 'write' | 'text'
  range: Range
}

function usesOfKey(source: string, key: string): KeyUse[] {
  const uses: KeyUse[] = []
  const targets = new Set<Node>()
  const { script } = parse(source)
  if (!script) return uses
  walk(script.chunk, (node) => {
    if (node.type === 'AssignmentStatement') {
      for (const variable of node.variables) targets.add(variable)
    } else if (node.type === 'MemberExpression' && node.identifier.name === key) {
      uses.push({ use: targets.has(node) ? 'write' : 'read', range: rangeOf(node) })
    } else if (node.type === 'TableKeyString' && node.key.name === key) {
      uses.push({ use: 'write', range: rangeOf(node.key) })
    } else if (node.type === 'StringLiteral' && toText(node.value) === key) {
      uses.push({ use: 'text', range: rangeOf(node) })
    }
  })
  return uses
}

function entryName(source: string, operation: Operation): Range | undefined {
  const { luaFunction } = operations[operation]
  const entry = parse(source).script?.scopes.globals.find(
    ({ node, write }) => write && node.name === luaFunction,
  )
  return entry && rangeOf(entry.node)
}

/** Where the script writes the deepest key of `path` that it names; failing that, its function's name. */
export function placeWriting(
  source: string,
  operation: Operation,
  path: readonly string[],
): Range | undefined {
  for (const key of path.toReversed()) {
    const uses = usesOfKey(source, key)
    const place = uses.findLast(({ use }) => use === 'write') ?? uses.find(({ use }) => use === 'text')
    if (place) return place.range
  }
  return entryName(source, operation)
}
