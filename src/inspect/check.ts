import type { Operation } from '../karmada/operations.ts'
import type { Fix } from '../text/diagnostic.ts'
import type { Range } from '../text/positions.ts'
import type { Kind } from './generate/kind.ts'
import type { Lab, ProbeRun } from './probing/lab.ts'
import type { Source } from './source/source.ts'

/** What a check saw. The catalog adds the id, the title and the lesson. */
export interface Sighting {
  range: Range
  /** One sentence about this script. */
  message: string
  /** Whether the operation ends in an error, so that the lesson should say what Karmada does then. */
  fails?: boolean
  /** It fails on the user's own input, or on every input, so it is an error. */
  certain?: boolean
  /** The samples speak against it, so it is a note and not a warning. */
  doubtful?: boolean
  /** Closes the lesson. */
  advice?: string
  /** Sightings with one cause make one finding, whichever checks saw them. Absent: its check and range. */
  cause?: string
  /** The first sighting with a cause is the one reported, unless it gives way to a later, more exact one. */
  givesWay?: boolean
  trial?: ProbeRun
  /** Called only if it is reported, since proving a fix takes further runs. */
  fix?: () => Fix | undefined
}

/** The ways in which one finding is detected. */
export interface Check {
  /** Finds damage to the text itself, even if it no longer compiles. The other checks then stay quiet. */
  scan?(script: string, operation: Operation, kind: Kind): Iterable<Sighting>
  lint?(source: Source, kind: Kind): Iterable<Sighting>
  /** Looks at an input on which the script fails. */
  review?(lab: Lab): Iterable<Sighting>
  /** Starts from an input on which the script succeeds. */
  probe?(lab: Lab): Iterable<Sighting>
}
