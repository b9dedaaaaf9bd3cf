import type { Call } from '../../lua/syntax/nodes.ts'
import { isCall } from '../../lua/syntax/tree.ts'
import { isAccess, keyOf } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'

/** `tonumber` or `table.insert`, under whatever local name the script calls it. */
export function libraryFunctionOf(source: Source, { base }: Call): string | undefined {
  const callee = source.definitionOf(base)
  if (!isAccess(callee)) return source.libraryOf(callee)
  const library = source.libraryOf(callee.base)
  return library && `${library}.${keyOf(callee)}`
}

export const callsOf = (source: Source, name: string): Call[] =>
  source.nodes.filter(isCall).filter((call) => libraryFunctionOf(source, call) === name)
