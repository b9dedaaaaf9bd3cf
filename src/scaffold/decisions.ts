/** One guess that the user may overrule. */
export interface Decision {
  /** Its key in `Choices`, such as `health:status.phase`. */
  id: string
  topic: 'Objects' | 'Health' | 'Replicas' | 'Status' | 'Dependencies' | 'Retain' | 'Chain'
  /** Reads as a sentence with an option's label. Backticks mark code. */
  subject: string
  options: readonly string[]
  labels: Readonly<Record<string, string>>
  chosen: string
  /** The reason for the guess, while it stands. */
  why?: string
  /** True for the few that can do harm if they are wrong. They are shown first, and the rest on request. */
  isKey?: boolean
}

/** By the id of a decision: the option to take in place of the guess. */
export type Choices = Readonly<Record<string, string>>

/** The option that leaves a part out of its script. */
export const IGNORE = 'ignore'

type Question = Omit<Decision, 'options' | 'chosen'> & { guess: string }

export function decide(choices: Choices, { guess, why, ...question }: Question): Decision {
  const options = Object.keys(question.labels)
  const chosen = options.find((option) => option === choices[question.id]) ?? guess
  return { ...question, options, chosen, ...(why && chosen === guess && { why }) }
}

/** One operation of the draft. */
export interface Written {
  /** Absent: the operation is left unset. */
  script?: string
  /** What was found, or why nothing was. Backticks mark code. */
  note: string
  decisions?: Decision[]
  /** What the user must know before applying it. */
  remark?: string
}
