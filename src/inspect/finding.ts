import type { Samples } from '../karmada/model.ts'
import type { Diagnostic } from '../text/diagnostic.ts'
import type { FindingId } from '../text/finding-ids.ts'
import type { Range } from '../text/positions.ts'

/** Its range and its fix refer to the script. Its message is one sentence about that script. */
export interface Finding extends Diagnostic {
  id: FindingId<'findings'>
  title: string
  /** What holds for every finding of its kind. */
  lesson: string
  range: Range
  /** The input that provoked a probe's finding. */
  provokedBy?: Samples
  /** That input's short name, such as "an object without status". */
  provocation?: string
}

export interface Report {
  /** In the order of the script, without the silenced ones. */
  findings: Finding[]
  /** Whether the probes ran out of budget, so that there may be more to find. */
  stoppedEarly: boolean
}

export const byPosition = (a: Finding, b: Finding): number =>
  a.range.start.line - b.range.start.line || a.range.start.column - b.range.start.column
