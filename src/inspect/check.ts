import type { Samples } from '../karmada/model.ts'
import type { Operation } from '../karmada/operations.ts'
import type { Schema } from '../kube/schema.ts'
import type { Fix } from '../text/diagnostic.ts'
import type { Range } from '../text/positions.ts'
import type { Lab, ProbeRun } from './probing/lab.ts'
import type { KeepsZero } from './probing/zero-fields.ts'
import type { Source } from './source/source.ts'

export interface Inspection {
  operation: Operation
  script: string
  /** If they are blank or cannot be read, only the lints run. */
  samples: Samples
  /** The schema of the target, from its CRD. */
  schema?: Schema
  /** What other samples of the target show. Absent: what `samples` shows. */
  keepsZero?: KeepsZero
  /** The Karmada minor release, such as `1.12`. Absent: the newest. */
  release?: string
  /** The YAML document of the customization that the script came from. */
  source?: string
}

/** What a check saw. The catalog adds the id, the title and the consequence. */
export interface Sighting {
  range: Range
  message: string
  /** Whether the operation ends in an error, so that the message should say what Karmada does then. */
  fails?: boolean
  /** It fails on the user's own input, or on every input, so it is an error. */
  certain?: boolean
  /** The samples speak against it, so it is a note and not a warning. */
  doubtful?: boolean
  /** Closes the message. */
  advice?: string
  /** Problems with one cause make one finding, whichever checks saw them. Absent: its check and range. */
  cause?: string
  /** The first problem with a cause is the one reported, unless it gives way to a later, more exact one. */
  givesWay?: boolean
  trial?: ProbeRun
  /** Called only if the problem is reported, since proving a fix takes further runs. */
  fix?: () => Fix | undefined
}

/** The ways in which one finding is detected. */
export interface Check {
  /** Finds damage to the text itself, even if it no longer compiles. The other checks then stay quiet. */
  scan?(inspection: Inspection): Iterable<Sighting>
  lint?(source: Source, inspection: Inspection): Iterable<Sighting>
  /** Looks at a run on the user's own input that failed. */
  review?(lab: Lab): Iterable<Sighting>
  /** Runs only if the user's own input succeeded. */
  probe?(lab: Lab, inspection: Inspection): Iterable<Sighting>
}
