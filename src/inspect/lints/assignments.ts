// Questions about assignments, whose faults in gopher-lua depend on where each value is computed.
import { has } from '../../karmada/releases.ts'
import type { AssignmentStatement, Node } from '../../lua/syntax/nodes.ts'
import type { Variable } from '../../lua/syntax/scopes.ts'
import type { Source } from '../source/source.ts'

/** The variable of a name that is a local of the function that it stands in. */
export function ownLocal(source: Source, node: Node | undefined): Variable | undefined {
  const variable = node?.type === 'Identifier' ? source.scopes.variableOf(node) : undefined
  return node && variable?.owner === (source.functionOf(node) ?? source.chunk) ? variable : undefined
}

/** For each target, the local that its value is computed straight into. Up to 1.17 only the last has one. */
export const writtenEarly = (
  source: Source,
  { variables }: AssignmentStatement,
  release: string | undefined,
): (Variable | undefined)[] =>
  variables.map((target) =>
    has(release, 'newerLua') || target === variables.at(-1) ? ownLocal(source, target) : undefined,
  )
