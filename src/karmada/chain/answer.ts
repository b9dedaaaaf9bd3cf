import type { Results, Run, RunError } from '../types.ts'
import type { Source } from './links.ts'

export interface ChainError extends Partial<RunError> {
  /** In Karmada's words, unless `kind` is `not-imported`. */
  message: string
  /** `not-imported` is no failure of Karmada's: Rulepad lacks the bundled script, so nothing was checked. */
  kind?: 'not-imported' | 'no-generation-annotation'
}

/** It has either `results` or `error`. Results may share parts with the arguments, so change neither. */
export interface Answer {
  source: Source
  /** The customization whose script failed, or else the first that ran. */
  customization?: string
  results?: Results
  error?: ChainError
  /** One for each script that ran. Only dependencies can have several. */
  runs: Run[]
}
