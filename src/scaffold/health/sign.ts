import type { Decision } from '../decisions.ts'
import type { Field } from '../fields.ts'
import type { Check } from './checks.ts'

/** Something in the status that may tell of health, with the ways to read it. */
export interface Sign {
  field: Field
  subject: string
  /** By option, the strictest first. */
  checks: Record<string, Check>
  /** The lowest leads: its strictest check is the evidence that all is well. Absent: it cannot lead. */
  rank?: number
  /** Its option when another sign leads. Absent: it is ignored. */
  beside?: string
  /** Beside a Ready condition, which sums up the rest, it is ignored. */
  isSummedUp?: boolean
  /** Further signs that count only if this one leads. */
  followers?: Sign[]
  /** For a phase: a decision on each value, and the healthy ones. */
  values?: { decisions: Decision[]; good: string[] }
}

export const ranks = {
  ready: 0,
  summary: 1,
  flag: 2,
  phase: 3,
  nested: 4,
  vaguePhase: 5,
  condition: 6,
  usual: 7,
  count: 8,
  guessed: 9,
}

export const isTop = ({ path }: Field): boolean => path.length === 2
