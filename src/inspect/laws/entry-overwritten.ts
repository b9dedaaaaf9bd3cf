// Finds an entry of a returned list that is replaced by another one.
// The list is then one dependency, condition or component short, without an error.
//
//   refs[count] = reference
//   count = 1    -- for `count = count + 1`
import { LuaTable, type LuaValue } from '../../lua/values.ts'
import type { Write } from '../evidence/recording.ts'
import type { Law } from '../rule.ts'
import type { Source } from '../source/source.ts'

const MAX_RECORDED = 12

export const entryOverwritten: Law = {
  id: 'entry-overwritten',
  title: 'A list entry is overwritten',
  lesson: 'An index that does not move on loses the entry before it. `table.insert` always appends.',
  *check(script) {
    const { source } = script
    if (
      !source.all('IndexExpression').some((node) => source.isTarget(node) && node.index.type === 'Identifier')
    )
      return
    for (const trial of script.passing.slice(0, MAX_RECORDED)) {
      const { writes, returned } = script.record(trial)
      const tables = tablesIn(returned)
      const lost = writes.find(
        (write) =>
          isLoss(source, write) && tables.has(write.table) && !tables.has(write.replaced?.value as LuaTable),
      )
      if (!lost) continue
      return yield {
        range: source.rangeFor(lost.node),
        message: `For ${trial.name}, this replaces entry ${lost.key} of the list, which the script had put there before.`,
        shownBy: trial,
      }
    }
  },
}

function tablesIn(values: readonly LuaValue[]): Set<LuaTable> {
  const tables = new Set(values.filter((value) => value instanceof LuaTable))
  for (const table of tables)
    for (const [, value] of table.entries()) if (value instanceof LuaTable) tables.add(value)
  return tables
}

/** An entry of the same name or type may be replaced on purpose, and so may a plain value that was looked at. */
function isLoss(source: Source, { node, key, value, replaced }: Write): boolean {
  const old = replaced?.value
  if (typeof key !== 'number' || node.type !== 'IndexExpression' || !source.isTarget(node)) return false
  if (node.index.type !== 'Identifier' || old === undefined || value === undefined || old === value)
    return false
  if (!(old instanceof LuaTable && value instanceof LuaTable)) return !replaced?.wasRead
  return ['kind', 'name', 'type'].some((identity) => old.get(identity) !== value.get(identity))
}
