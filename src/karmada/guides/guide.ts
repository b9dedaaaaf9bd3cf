/** An operation's documentation. In the prose, `backticks` mark code. */
export interface Guide {
  /** One line. */
  summary: string
  /** When the control plane calls it. */
  when: string
  /** By the names in the operation's signature. */
  parameters: Record<string, string>
  returns: string
  /** What happens when no interpreter defines the operation for a kind. */
  missing: string
  /** What happens when the script raises an error or returns something that Karmada refuses. */
  failure: string
  /** A whole Lua script. */
  example: string
}

export interface Documented {
  guide: Guide
  /** A correct script to start from. */
  template: string
}
