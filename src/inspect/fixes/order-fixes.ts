import type { Expression, ForGenericStatement } from '../../lua/syntax/nodes.ts'
import { rangeOf } from '../../lua/syntax/tree.ts'
import type { Fix } from '../../text/diagnostic.ts'
import { indentUnit, insertBefore, prepend, unusedName } from '../source/edits.ts'
import { isAccess, withoutDefault } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'

/** `for ... in pairs(map)`. */
export interface MapLoop {
  loop: ForGenericStatement
  call: Expression
  map: Expression
}

export function sortKeys(source: Source, loops: MapLoop[]): Fix {
  const helper = unusedName(source, 'sortedKeys')
  const indent = indentUnit(source)
  const definition = [
    `local function ${helper}(map)`,
    `${indent}local keys = {}`,
    `${indent}for key in pairs(map) do`,
    `${indent}${indent}table.insert(keys, key)`,
    `${indent}end`,
    `${indent}table.sort(keys)`,
    `${indent}return keys`,
    'end',
  ]
  const edits = loops.flatMap(({ loop, call, map }) => {
    const [keyVariable, value] = loop.variables
    const key = keyVariable && keyVariable.name !== '_' ? keyVariable.name : unusedName(source, 'key', 'name')
    const range = { start: rangeOf(keyVariable ?? call).start, end: rangeOf(call).end }
    const header = { range, text: `_, ${key} in ipairs(${helper}(${source.textOf(map)}))` }
    const [first] = loop.body
    if (!value || !first || source.usesOf(value).length === 0) return header
    // The body runs only when there is a map, so an empty default is not needed there.
    const isEmptyDefault = map.type === 'LogicalExpression' && source.textOf(map.right) === '{}'
    const table = isEmptyDefault ? withoutDefault(map) : map
    const base =
      table.type === 'Identifier' || isAccess(table) ? source.textOf(table) : `(${source.textOf(table)})`
    return [header, insertBefore(source, first, [`local ${value.name} = ${base}[${key}]`])]
  })
  return { title: 'Walk the keys in sorted order', edits: [prepend(source, undefined, definition), ...edits] }
}
