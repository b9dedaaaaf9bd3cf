// How a lint offers an edit. Either way it is run on the user's cases and the search's inputs first.
import type { Expression, Node } from '../../lua/syntax/nodes.ts'
import type { Fix } from '../../text/diagnostic.ts'
import type { Violation } from '../rule.ts'
import { insertBefore, replaceWhole, unusedName } from '../source/edits.ts'
import type { Source } from '../source/source.ts'

/** A guess at what was meant. It is a fix if it changes no answer, and otherwise the user's choice. */
export const guessing = (fix: Fix): Partial<Violation> & { choices: Fix[] } => ({
  fixes: () => [fix],
  choices: [fix],
})

/** Edits that make Karmada do what the code does in standard Lua, the best first. */
export const restoring = (...fixes: Fix[]): Partial<Violation> & { restoresLua: true } => ({
  fixes: () => fixes,
  restoresLua: true,
})

/** gopher-lua compiles a value rightly when it goes to a new local. */
export function throughNewLocal(source: Source, statement: Node, value: Expression): Fix {
  const name = unusedName(source, 'value')
  return {
    title: 'Compute it in a new local first',
    edits: [
      insertBefore(source, statement, [`local ${name} = ${source.textOf(value)}`]),
      replaceWhole(source, value, name),
    ],
  }
}
