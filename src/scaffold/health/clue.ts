import type { Field } from '../../resource/field.ts'
import type { Decision } from '../decisions.ts'

/** One thing that must hold for an object to be healthy. */
export interface Check {
  field: Field
  /** Lua that is true when it holds, from the Lua for the field's value. */
  test(value: string): string
  /** A line that the test relies on. */
  local?: string
  /** Whether it fails where the field is absent. */
  needsField?: boolean
}

export const checkLabels = {
  true: 'must be true',
  'not-false': 'must not be false',
  'not-true': 'must not be true',
  healthy: 'must be a healthy value',
  'no-fault': 'must name no fault',
  empty: 'must be empty',
  complete: 'must reach the wanted count',
  current: 'must be current',
}
export type CheckName = keyof typeof checkLabels

/** Something in the status that may tell of health, with the ways to read it. */
export interface Clue {
  id: string
  subject: string
  field: Field
  /** The strictest first. */
  checks: Partial<Record<CheckName, Omit<Check, 'field'>>>
  /** The lowest leads: its strictest check is the evidence that all is well. Absent: it cannot lead. */
  rank?: number
  /** Its check when another clue leads. Absent: it is ignored. */
  beside?: CheckName
  /** Beside a Ready condition, which sums up the rest, it is ignored. */
  isSummedUp?: boolean
  /** For a condition: its generation. One such clue is enough, and the lead's is best. */
  follower?: Clue
  /** For a phase: a decision on each value. */
  values?: Decision[]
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
  reason: 100,
}

export const isTop = ({ steps }: Field): boolean => steps.length === 2

/** An object written by hand has no generation, and a CRD alone does not show that the controller reports one. */
export const isCurrent = (field: Field, generationIn: (value: string) => string): Clue['checks'] => ({
  current: {
    test: (value) =>
      field.seen.length > 0
        ? `(generation == nil or ${generationIn(value)} == generation)`
        : `(${generationIn(value)} or generation) == generation`,
    local: 'local generation = obj.metadata.generation',
  },
})

/** The capitalised or quoted words of a description that could be values: `Known types are "Ready" and Synced`. */
export const valuesMentioned = (description = ''): string[] =>
  [...description.matchAll(/(?<=["'`])[A-Za-z]+(?=["'`])|(?<=[\w,:-] )[A-Z][A-Za-z]+/g)].map(([word]) => word)

/** A kind that can be `NotReady` or `NonCompliant` can be `Ready` or `Compliant`. */
export const unnegated = (text: string): string =>
  text.replace(/^(?:[Nn]o[tn]|NO[TN]|Partially)[_ -]?(?=[A-Z])/, '')
