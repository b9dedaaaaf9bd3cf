import { verdictOf } from '../../text/verdict.ts'
import { countedWithCommas } from '../../text/words.ts'
import type { ClockMark, ExplainedDecision } from '../../views/placement/review.ts'
import type { Review } from '../../views/review.ts'

const MAX_NAMES = 5

/** With a real minus sign, which is as wide as a digit. */
export const signed = (value: number): string => String(value).replace('-', '−')

export function listNames(names: string[]): string {
  if (names.length <= MAX_NAMES) return names.join(', ')
  return `${names.slice(0, 2).join(', ')} and ${(names.length - 2).toLocaleString('en')} more`
}

export function describeDecision({ ranked, picked }: ExplainedDecision, review: Review): string {
  const names = picked === 0 ? 'no cluster' : listNames(ranked.slice(0, picked).map(({ name }) => name))
  const isAssumed = review.notChecked.some(({ id }) => id === 'no-bindings')
  const decision = isAssumed ? `Picks ${names}, if all clusters are in a bound set` : `Picks ${names}`
  const { headline } = verdictOf(
    { ...review, notChecked: review.notChecked.filter(({ id }) => id !== 'no-bindings') },
    decision,
  )
  return headline.startsWith(decision) ? headline : `${decision}, with ${headline}`
}

export const describeMark = ({ kind, clusters }: ClockMark): string =>
  `${kind === 'expiry' ? 'a score expires' : 'a toleration ends'} on ${listNames(clusters)}`

const units = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const

export function describeDuration(milliseconds: number): string {
  const seconds = milliseconds / 1000
  const [unit, size] = units.find(([, length]) => seconds >= 2 * length) ?? ['second', 1]
  return countedWithCommas(Math.round(seconds / size), unit)
}

/** UTC, in the form that a datetime-local field takes. */
export const fieldTime = (time: number): string => new Date(time).toISOString().slice(0, -5)

export const describeTime = (time: number): string => `${fieldTime(time).replace('T', ' ')} UTC`
