// Finds a multiple assignment that reads a local after Karmada's Lua has already overwritten it. Standard Lua
// computes every value before it assigns any, so the script looks right and gives a wrong value without an error.
//
//   low, high = high, low   -- both end as the old `high`
import type { Lint, Violation } from '../rule.ts'
import { capitalized, insertBefore, replace, unusedName } from '../source/edits.ts'
import { contains, isAccess } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'
import { writtenEarly } from './assignments.ts'
import { restoring } from './offers.ts'

export const localSwap: Lint = {
  id: 'local-swap',
  title: 'Locals are assigned one by one',
  lesson: 'Karmada computes a wrong value and raises no error.',
  find: (source, { context }) => lostValues(source, context.release),
}

export function* lostValues(source: Source, release: string | undefined): Generator<Violation> {
  for (const statement of source.all('AssignmentStatement')) {
    const { variables: targets, init: values } = statement
    const overwritten = writtenEarly(source, statement, release).flatMap((variable, position) => {
      if (!variable) return []
      // A local that is a target's table, or is stored in one, is read last of all, wherever it stands.
      const readLast = targets
        .flatMap((target, i) => (isAccess(target) ? [target.base, ...values.slice(i, i + 1)] : []))
        .filter(({ type }) => type === 'Identifier')
      const late = [...readLast, ...values.slice(position + 1)]
      const reads = variable.references.filter(
        (use) => use.owner === variable.owner && late.some((value) => contains(value, use.node)),
      )
      if (reads.length === 0) return []
      return { name: variable.name, copy: unusedName(source, `old${capitalized(variable.name)}`), reads }
    })
    const [first] = overwritten
    if (!first) continue
    const copies = overwritten.map(({ name, copy }) => `local ${copy} = ${name}`)
    yield {
      range: source.rangeFor(statement),
      message: `Karmada's Lua assigns \`${first.name}\` before the rest of this statement reads it, so the old value is lost.`,
      ...restoring({
        title: `Keep the old ${first.name} in a local`,
        edits: [
          insertBefore(source, statement, copies),
          ...overwritten.flatMap(({ copy, reads }) => reads.map((use) => replace(use.node, copy))),
        ],
      }),
    }
  }
}
