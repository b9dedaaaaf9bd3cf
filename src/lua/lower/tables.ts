import type { Expression, TableConstructorExpression } from 'luaparse'
import { lowerExpression, yieldsMany } from './expressions.ts'
import type { Writer } from './writer.ts'

/**
 * Where a key or value comes from: the script's text, a nested constructor, or the helper's next argument.
 * `rest` is a call or `...` in the last field.
 */
export type Part = { literal: string | number | boolean | undefined } | Template | 'argument' | 'rest'

/** A table constructor with its constant parts worked out. A field without a key is a list item. */
export interface Template {
  fields: { key?: Part; value: Part }[]
}

/** A call has room for about 250 arguments, less the locals. Beyond this many they travel in bundles. */
const bundleSize = 40

/** A nested constructor joins its parent if it cannot fail on a line of its own, or take the spare values. */
const canJoin = ({ fields }: TableConstructorExpression): boolean =>
  fields.every((field) => {
    if (field.type === 'TableValue') return !yieldsMany(field.value)
    return field.type === 'TableKeyString' || field.key.type === 'StringLiteral'
  })

export function lowerTable(writer: Writer, root: TableConstructorExpression): string {
  const values: string[] = []

  function partOf(node: Expression): Part {
    if (node.type === 'TableConstructorExpression' && canJoin(node)) return templateOf(node)
    if (node.type === 'NilLiteral') return { literal: undefined }
    if (node.type === 'StringLiteral' || node.type === 'NumericLiteral' || node.type === 'BooleanLiteral') {
      return { literal: node.value }
    }
    values.push(lowerExpression(writer, node))
    return 'argument'
  }

  function keyOf(field: TableConstructorExpression['fields'][number]): Part | undefined {
    if (field.type === 'TableValue') return undefined
    return field.type === 'TableKey' ? partOf(field.key) : { literal: field.key.name }
  }

  const templateOf = ({ fields }: TableConstructorExpression): Template => ({
    fields: fields.map((field, index) => {
      const key = keyOf(field)
      const value = partOf(field.value)
      return { key, value: index === fields.length - 1 && yieldsMany(field.value) ? 'rest' : value }
    }),
  })

  const parts = [writer.constant(templateOf(root))]
  let start = 0
  for (; values.length - start > bundleSize; start += bundleSize) {
    // The closing nil cuts a call before it to one value.
    parts.push(`bundle(${values.slice(start, start + bundleSize).join(',')},nil)`)
  }
  return `build(${[...parts, ...values.slice(start)].join(',')})`
}
