/** One guess that the user may overrule. */
export interface Decision<Option extends string = string> {
  /** Its key in `Choices`. */
  id: string
  topic: 'Objects' | 'Health' | 'Replicas' | 'Status' | 'Dependencies' | 'Retain' | 'Chain'
  /** Reads as a sentence with the chosen option. Backticks mark code. */
  subject: string
  options: readonly Option[]
  chosen: Option
  /** The reason for the guess, while it stands. */
  why?: string
}

/** The options that the user picked. One that no longer fits the input is passed over. */
export type Choices = Readonly<Record<string, string>>

export function decide<Option extends string>(
  choices: Choices,
  topic: Decision['topic'],
  subject: string,
  options: readonly Option[],
  guess: NoInfer<Option>,
  why?: string,
): Decision<Option> {
  const id = `${topic}: ${subject}`
  const chosen = options.find((option) => option === choices[id]) ?? guess
  return { id, topic, subject, options, chosen, ...(why && chosen === guess && { why }) }
}
