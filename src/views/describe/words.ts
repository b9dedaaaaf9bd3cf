import type { Draft } from '../../karmada/model.ts'
import { type Operation, operationNames } from '../../karmada/operations.ts'

/** Where there is an AggregateStatus, its rows tell what ReflectStatus leaves out. */
export const describedOperations = ({ scripts }: Pick<Draft, 'scripts'>): Operation[] =>
  operationNames.filter(
    (name) => scripts[name]?.trim() && !(name === 'InterpretStatus' && scripts.AggregateStatus?.trim()),
  )

/** The headings of a table's two columns. */
export function columnsOf(operation: Operation): [subject: string, does: string] {
  if (operation === 'InterpretHealth') return ['When (the first row that fits)', 'Answer']
  return operation === 'AggregateStatus' ? ["The template's field", 'From the members'] : ['What', 'How']
}
