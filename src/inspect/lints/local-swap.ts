import type { Check } from '../check.ts'
import { capitalized, insertBefore, replace, unusedName } from '../source/edits.ts'
import { contains } from '../source/nodes.ts'

export const localSwap: Check = {
  *lint(source) {
    for (const statement of source.all('AssignmentStatement')) {
      const { variables: targets, init: values } = statement
      const owner = source.functionOf(statement) ?? source.chunk
      const overwritten = targets.flatMap((target, position) => {
        const variable = target.type === 'Identifier' ? source.scopes.variableOf(target) : undefined
        if (variable?.owner !== owner) return []
        // A local that is stored in a table is read last of all, wherever it stands in the list.
        const late = values.filter(
          (value, i) =>
            i > position ||
            (i < position && value.type === 'Identifier' && targets[i]?.type !== 'Identifier'),
        )
        const reads = variable.references.filter(
          (use) => use.owner === owner && late.some((value) => contains(value, use.node)),
        )
        if (reads.length === 0) return []
        return { name: variable.name, copy: unusedName(source, `old${capitalized(variable.name)}`), reads }
      })
      const [first] = overwritten
      if (!first) continue
      yield {
        range: source.rangeFor(statement),
        message: `Karmada's Lua assigns \`${first.name}\` before the rest of this statement reads it, so the old value is lost.`,
        fix: () => ({
          title: `Keep the old ${first.name} in a local`,
          edits: [
            insertBefore(
              source,
              statement,
              overwritten.map(({ name, copy }) => `local ${copy} = ${name}`),
            ),
            ...overwritten.flatMap(({ copy, reads }) => reads.map((use) => replace(use.node, copy))),
          ],
        }),
      }
    }
  },
}
