import type { Node } from '../../lua/syntax/nodes.ts'
import type { Fix } from '../../text/diagnostic.ts'
import { ifThen, layOut, replace } from '../source/edits.ts'
import { isAccess } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'

/** Ways to assign to a field of the template without erasing what is there. */
export function* carefulWrites(source: Source, node: Node): Generator<Fix> {
  const value = source.assignedTo(node)
  const statement = source.statementOf(node)
  if (!value || statement.type !== 'AssignmentStatement' || statement.variables.length > 1) return
  const rewrite = (title: string, lines: string[]): Fix => ({
    title,
    edits: [replace(statement, layOut(source, statement, lines))],
  })
  const target = source.textOf(node)
  if (isAccess(value) || value.type === 'Identifier') {
    yield rewrite(
      'Copy it only when it is set',
      ifThen(source, `${source.textOf(value)} ~= nil`, source.textOf(statement)),
    )
  }
  if (
    value.type === 'TableConstructorExpression' &&
    value.fields.every((field) => field.type !== 'TableValue')
  ) {
    const assignments = value.fields.map((field) => {
      const key = field.type === 'TableKeyString' ? `.${field.key.name}` : `[${source.textOf(field.key)}]`
      return `${target}${key} = ${source.textOf(field.value)}`
    })
    yield rewrite(`Set the keys of ${target} instead of replacing it`, [
      `${target} = ${target} or {}`,
      ...assignments,
    ])
  }
}
