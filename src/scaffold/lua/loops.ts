import { isName } from '../../lua/syntax/tokens.ts'
import type { Field } from '../../resource/field.ts'
import { groupBy } from '../../text/collections.ts'
import { isItem, keysTo, lineage } from '../fields.ts'
import { block, read } from './text.ts'

/** A Lua variable that holds a field's value. */
interface Variable {
  name: string
  field: Field
}

/** Gives the Lua for a field's value, from inside the loops that lead to it. */
export type Reader = (field: Field) => string

/** Something to do at each value of a field. `key` is the variable for the innermost list's index or map's key. */
export interface Visit {
  field: Field
  write(luaFor: Reader, key: string): string[]
}

/** Names that the scripts use themselves, and built-in ones that a list's name could hide. */
const reserved =
  /^(obj|kube|get|add|addPod|condition|oneOf|isFault|hasFault|versions|generation|wanted|refs?|components?|taken|podTemplate|status|healthy|key\d*|table|type|string|error|next|pairs|ipairs|tostring|tonumber)$/

/** `workerGroups` gives `workerGroup`. */
function itemName(listName: string, taken: string[]): string {
  const singular = listName.replace(/ies$/, 'y').replace(/(?<=ss|us|x|ch)es$|(?<!s)s$/, '')
  const isUsable =
    isName(singular) && singular !== listName && !reserved.test(singular) && !taken.includes(singular)
  return isUsable ? singular : `entry${taken.length > 1 ? taken.length : ''}`
}

/** The visits inside the loops that they need. Those that pass through one list share a loop. */
export function writeVisits(visits: Visit[], variables: [Variable, ...Variable[]]): string[] {
  const [innermost] = variables
  const luaFor: Reader = (field) => {
    const { name, field: held } = variables.find((each) => lineage(field).includes(each.field)) ?? innermost
    return read(name, keysTo(field).slice(keysTo(held).length))
  }
  const nextItem = ({ field }: Visit): Field | undefined =>
    lineage(field)
      .slice(innermost.field.steps.length + 1)
      .find(isItem)
  const keyAt = (depth: number): string => (depth > 1 ? `key${depth}` : 'key')

  return groupBy(visits, (visit) => nextItem(visit) ?? visit).flatMap((group) => {
    const item = nextItem(group[0])
    if (!item?.parent) return group[0].write(luaFor, keyAt(variables.length - 1))
    const name = itemName(
      item.key,
      variables.map((variable) => variable.name),
    )
    const body = writeVisits(group, [{ name, field: item }, ...variables])
    const key = keyAt(variables.length)
    const usesKey = body.some((line) => new RegExp(`[ (]${key}[,)]`).test(line))
    const walk = `${item.parent.type === 'list' ? 'ipairs' : 'pairs'}(${luaFor(item.parent)} or {})`
    return block(`for ${usesKey ? key : '_'}, ${name} in ${walk} do`, body)
  })
}

/** The Lua for a field of `obj` that lies in no list. */
export const inObject: Reader = (field) => read('obj', keysTo(field))
