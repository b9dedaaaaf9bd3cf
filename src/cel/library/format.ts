import { type Definition, define } from '../overloads.ts'
import { NotChecked } from '../problems.ts'
import { needs } from '../releases.ts'
import type { ListValue } from '../runtime/collections.ts'
import { workOnText } from '../runtime/meter.ts'
import { CelError, type Result, typeNameOf } from '../runtime/values.ts'
import { type Clause, type Clauses, FormatFailure, refusalOf } from './format-clauses.ts'

const MAX_PRECISION = 100

function precisionFault(dot: string | undefined, verb: string): string | undefined {
  if (dot === undefined) return undefined
  if (verb === '') return 'could not find end of precision specifier'
  return dot === '.'
    ? 'error while converting precision to integer: strconv.Atoi: parsing "": invalid syntax'
    : undefined
}

/** Replaces each clause of a template with what `write` makes of it. Throws a FormatFailure. */
export function interpolate(
  template: string,
  clauses: Clauses,
  { count, isCompiling }: { count: number; isCompiling?: boolean },
  write: (clause: Clause, index: number, precision: number) => string,
): string {
  let index = 0
  return template.replace(/%%|%(\.\d*)?(.?)/gs, (whole, dot: string | undefined, verb: string) => {
    if (whole === '%%') return '%'

    if (whole === '%' && (isCompiling || index < count)) throw new FormatFailure('unexpected end of string')
    if (index >= count) throw new FormatFailure(`index ${index} out of range`)
    const fault = precisionFault(dot, verb)
    const clause = clauses[verb]
    if (fault || !clause) {
      const detail = fault
        ? `error while parsing precision: ${fault}`
        : `unrecognized formatting clause "${verb}"`
      throw new FormatFailure(`could not parse formatting clause: ${detail}`)
    }
    const precision = dot ? Number(dot.slice(1)) : 6
    if (precision > MAX_PRECISION)
      throw new NotChecked(`it formats a number to more than ${MAX_PRECISION} digits`)
    try {
      return write(clause, index++, precision)
    } catch (error) {
      throw error instanceof FormatFailure
        ? new FormatFailure(`error during formatting: ${error.message}`)
        : error
    }
  })
}

function format(clauses: Clauses, template: string, { items }: ListValue): Result {
  try {
    return interpolate(template, clauses, { count: items.length }, (clause, index, precision) => {
      const value = items[index] ?? null
      if (value instanceof CelError) throw new FormatFailure(refusalOf(clause, 'error'))
      if (!clause.takes.includes(typeNameOf(value)))
        throw new FormatFailure(refusalOf(clause, typeNameOf(value)))
      const text = clause.write(value, precision)
      workOnText(text.length)
      return text
    })
  } catch (error) {
    if (error instanceof FormatFailure) return new CelError(error.message)
    throw error
  }
}

export const formatting = (clauses: Clauses): Definition => ({
  ...define('string.format(list<dyn>): string', (template: string, args: ListValue) =>
    format(clauses, template, args),
  ),
  need: needs.stringFormat,
})
