import { toText } from './bytes.ts'
import { isName } from './syntax/tokens.ts'
import { isFunction, LuaTable, type LuaValue, toLuaString } from './values.ts'

const maxDepth = 50

/** Spells a value out on one line, as a script would write it. The work is bounded by `maxLength`. */
export function preview(root: LuaValue, maxLength = 80): string {
  let text = ''
  const open: LuaTable[] = []

  function writeTable(table: LuaTable): void {
    open.push(table)
    let position = 1
    let separator = '{ '
    for (let entry = table.next(undefined); entry && text.length <= maxLength; entry = table.next(entry[0])) {
      const [key, value] = entry
      text += separator
      separator = ', '
      if (key === position) position++
      else if (typeof key === 'string' && key.length <= maxLength && isName(key)) text += `${key} = `
      else {
        text += '['
        write(key)
        text += '] = '
      }
      write(value)
    }
    text += separator === '{ ' ? '{}' : ' }'
    open.pop()
  }

  function write(value: LuaValue): void {
    if (typeof value === 'string') text += JSON.stringify(toText(value.slice(0, 4 * maxLength)))
    else if (!(value instanceof LuaTable)) text += isFunction(value) ? 'function' : toLuaString(value)
    else if (open.includes(value)) text += '<cycle>'
    else if (open.length === maxDepth) text += '{…}'
    else writeTable(value)
  }

  write(root)
  return text.length > maxLength ? `${text.slice(0, maxLength - 1)}…` : text
}
