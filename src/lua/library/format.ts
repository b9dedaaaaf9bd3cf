// string.format hands its arguments to Go's fmt.Sprintf, which writes mistakes into the result.

import { multibyte } from '../bytes.ts'
import type { LuaType } from '../failure.ts'
import { checkStringLength, scanned, spend } from '../meter.ts'
import { isInteger, parseNumber, toInteger } from '../numbers.ts'
import { type LuaValue, toLuaString, typeOf } from '../values.ts'
import { formatFloat } from './format-float.ts'
import { type Directive, formatInteger, formatString, pad } from './format-verbs.ts'

const goTypes: Record<LuaType, string> = {
  nil: '*lua.LNilType',
  boolean: 'lua.LBool',
  number: 'lua.LNumber',
  string: 'lua.LString',
  table: '*lua.LTable',
  function: '*lua.LFunction',
  userdata: '*lua.LUserData',
}

const maxWidth = 1e6
const directivePattern = new RegExp(
  `%([-+# 0]*)(?:\\[(\\d+)\\])?(\\*|\\d*)(\\.\\*|\\.\\d*)?(?:\\[(\\d+)\\])?(${multibyte.source}|.|$)`,
  'gs',
)

function formatNumberValue(value: number, directive: Directive): string {
  const { verb } = directive
  if ('qs'.includes(verb)) return formatString(toLuaString(value), directive)
  if (verb === 'i') return formatInteger(toInteger(value), { ...directive, verb: 'd' })
  const whole = 'bcdoxXU'.includes(verb) || (isInteger(value) && !'eEfFgG'.includes(verb))
  return whole ? formatInteger(toInteger(value), directive) : formatFloat(value, directive)
}

function formatValue(value: LuaValue, directive: Directive): string {
  const { verb } = directive
  const type = goTypes[typeOf(value)]
  if (verb === 'T') return formatString(type, { ...directive, verb: 's' })
  if (typeof value === 'number') return formatNumberValue(value, directive)
  if (typeof value === 'string' && 'di'.includes(verb)) {
    return parseNumber(scanned(value)) === undefined
      ? formatInteger(0, { ...directive, verb: 'd' })
      : formatString(value, { ...directive, verb: 's' })
  }
  const text = toLuaString(value)
  if (typeof value === 'string' || 'svxXq'.includes(verb)) return formatString(text, directive)
  if (typeof value === 'boolean')
    return verb === 't' ? pad(text, directive) : `%!${verb}(${type}=${pad(text, directive)})`
  // Go prints the fields of what a pointer points to. Only those of nil, which has none, are reproduced.
  return verb === 'p' ? pad(text.replace(/^\w+: /, ''), directive) : '&{}'
}

const occurrences = (text: string, part: string): number => text.split(part).length - 1

export function format(layout: string, given: LuaValue[]): string {
  const values = given.slice(0, occurrences(layout, '%') - occurrences(layout, '%%'))
  let next = 0
  let reordered = false
  let length = layout.length

  function expand(
    flags: string,
    index: string | undefined,
    width: string,
    precision: string | undefined,
    verb: string,
  ): string {
    // A `*` takes an argument, but Go accepts no Lua value there.
    const mistakes = (width === '*' ? '%!(BADWIDTH)' : '') + (precision === '.*' ? '%!(BADPREC)' : '')
    next = Math.min(next + Number(width === '*') + Number(precision === '.*'), values.length)
    const sizes = {
      width: Number(width) || 0,
      precision: precision && precision !== '.*' ? Number(precision.slice(1)) : undefined,
    }
    if (verb === '' || sizes.width > 10 * maxWidth || (sizes.precision ?? 0) > 10 * maxWidth)
      return `${mistakes}%!(NOVERB)`
    if (verb === '%') return `${mistakes}%`
    if (index !== undefined) {
      reordered = true
      if (Number(index) < 1 || Number(index) > values.length) return `${mistakes}%!${verb}(BADINDEX)`
      next = Number(index) - 1
    }
    if (next >= values.length) return `${mistakes}%!${verb}(MISSING)`
    return mistakes + formatValue(values[next++], { flags, ...sizes, verb })
  }

  const text = layout.replace(directivePattern, (_, flags, early, width, precision, late, verb) => {
    const piece = expand(flags, late ?? early, width, precision, verb)
    length += piece.length
    checkStringLength(length)
    spend(1 + (piece.length >> 10))
    return piece
  })
  if (reordered || next >= values.length) return text
  const spare = values.slice(next).map((value) => `${goTypes[typeOf(value)]}=${toLuaString(value)}`)
  return `${text}%!(EXTRA ${spare.join(', ')})`
}
