// What cel-go's validators refuse in an expression whose types are sound.

import type { Dialect } from '../dialects.ts'
import { interpolate } from '../library/format.ts'
import { type Clause, FormatFailure, refusalOf } from '../library/format-clauses.ts'
import { compilePattern } from '../library/regex.ts'
import { dispatch } from '../overloads.ts'
import { type Issue, NotChecked } from '../problems.ts'
import { CelError } from '../runtime/values.ts'
import { childrenOf, type Of } from '../syntax/tree.ts'
import { type Checked, typeMismatch } from './check.ts'
import { isDyn, isSameType, paramOf } from './types.ts'

function argumentIssues({ name, isMethod, args, overloads = [] }: Of<Checked, 'call'>): Issue[] {
  // For `matches(text, pattern)` the server really checks the text.
  const first = args[isMethod ? 1 : 0]
  if (first?.kind !== 'literal') return []
  const isInvalid =
    name === 'matches'
      ? 'error' in compilePattern(String(first.value))
      : (name === 'duration' || name === 'timestamp') &&
        dispatch(name, overloads, [first.value]) instanceof CelError
  return isInvalid ? [{ message: `invalid ${name} argument`, at: first.at }] : []
}

/** The elements whose type is not that of the first. */
function misfits(elements: { value: Checked; optional?: boolean }[]): Issue[] {
  if (elements.some(({ value, optional }) => optional && isDyn(value.type))) {
    throw new NotChecked('the API server gives no answer to a `?` element whose type is dyn')
  }
  const typed = elements.map(({ value, optional }) => ({
    at: value.at,
    type: optional ? paramOf(value.type) : value.type,
  }))
  const wanted = typed[0]?.type
  return typed.flatMap(({ at, type }) =>
    wanted && !isSameType(wanted, type) ? [typeMismatch(at, wanted, type)] : [],
  )
}

function mixedTypeIssues(node: Checked): Issue[] {
  if (node.kind === 'list') return misfits(node.items).slice(0, 1)
  return node.kind === 'map'
    ? [...misfits(node.entries.map(({ key }) => ({ value: key }))), ...misfits(node.entries)]
    : []
}

function unformattable(node: Checked, clause: Clause): Checked | undefined {
  if (!isDyn(node.type) && !clause.takes.includes(node.type.name)) return node
  const members = node.kind === 'list' || node.kind === 'map' ? childrenOf(node) : []
  return members.map((member) => unformattable(member, clause)).find(Boolean)
}

function formatIssues(node: Of<Checked, 'call'>, { clauses }: Dialect): Issue[] {
  const [template, list] = node.args
  if (template?.kind !== 'literal' || list?.kind !== 'list') return []
  const values = childrenOf(list)
  let at = node.at
  let used = 0
  try {
    interpolate(String(template.value), clauses, { count: values.length, isCompiling: true }, (clause) => {
      const bad = unformattable(values[used++] as Checked, clause)
      if (!bad) return ''
      at = bad.at
      throw new FormatFailure(refusalOf(clause, bad.type.name))
    })
  } catch (error) {
    if (error instanceof FormatFailure) return [{ message: error.message, at }]
    throw error
  }
  const message = `too many arguments supplied to string.format (expected ${used}, got ${values.length})`
  return used < values.length ? [{ message, at }] : []
}

/** The arguments of `format` are the one place where a list may mix types. */
export function literalIssues(node: Checked, dialect: Dialect, mayMix = false): Issue[] {
  const isFormat = node.kind === 'call' && node.name === 'format'
  return [
    ...childrenOf(node).flatMap((child) => literalIssues(child, dialect, mayMix || isFormat)),
    ...(isFormat ? formatIssues(node, dialect) : []),
    ...(dialect.isEager && node.kind === 'call' ? argumentIssues(node) : []),
    ...(dialect.isEager && !mayMix ? mixedTypeIssues(node) : []),
  ]
}
