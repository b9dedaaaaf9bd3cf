import type { Unchecked } from '../../text/diagnostic.ts'
import type { Budget } from '../search/budget.ts'
import type { Input, Trial } from '../search/input.ts'
import type { Subject } from '../search/subject.ts'
import type { Source } from '../source/source.ts'

/** One thing that a script was seen to do. */
export interface Row {
  /** A field, or for InterpretHealth a condition. */
  subject: string
  does: string
  /** What `does` leaves unsaid. */
  detail?: string
  /** A run that shows it. */
  shownBy: Trial
}

export interface Table {
  rows: Row[]
  notChecked: Unchecked[]
}

/** One script, and the means to run it. */
export interface Script {
  subject: Subject
  source: Source
  budget: Budget
  /** The runs of the shared search: all, and those that took a course of their own. */
  trials: Trial[]
  distinct: Trial[]
  run(input: Input): Trial
}
