import type { StoryPlace } from '../fleet/findings/story-calls.ts'
import type { Operation } from '../karmada/operations.ts'
import type { Fix, Severity } from '../text/diagnostic.ts'
import type { FindingId } from '../text/finding-ids.ts'
import type { Range } from '../text/positions.ts'
import type { Runner } from './fixes/prove.ts'
import type { ReviewedScript } from './reviewed-script.ts'
import type { Input } from './search/input.ts'
import type { Subject } from './search/subject.ts'
import type { Source } from './source/source.ts'

export type { Subject }

/** One place where a script breaks a rule. */
export interface Violation {
  range: Range
  /** One sentence about this script. It names no line, since a file counts them differently. */
  message: string
  /** Absent: a warning. */
  severity?: Severity
  /** Whether the operation ends in an error, so that the lesson should say what Karmada does then. */
  fails?: boolean
  /** Closes the lesson. */
  advice?: string
  /** Violations with one cause make one finding, whichever rules saw them. Absent: its rule and range. */
  cause?: string
  /** The input that shows it. */
  shownBy?: Input
  /** Where the Fleet tab shows it. */
  story?: StoryPlace
  /** Edits that may cure it, the best first. Only one that is proved is offered. */
  fixes?: () => Iterable<Fix>
  /** Whether a script has this fault on an input. A fix must end that, and may change the answer only there. */
  isBroken?: (run: Runner, input: Input) => boolean
  /** Its fixes make the code do what it does in standard Lua, so any answer may change. */
  restoresLua?: true
  /** Edits that are meant to change answers, so that only the user can choose one. */
  choices?: Fix[]
}

export interface Rule {
  id: FindingId<'findings' | 'fleet'>
  title: string
  /** What happens in a control plane, whatever the script. */
  lesson: string
  /** Absent: all. */
  operations?: readonly Operation[]
  /** It stays quiet about a script for which one of these is reported, since that names the cause. */
  echoes?: readonly Rule['id'][]
  /** Where one of these sees the same cause, this rule is reported, since it says more. */
  outranks?: readonly Rule['id'][]
}

/** A rule that reads a script and never runs it. */
export interface Lint extends Rule {
  /** Finds damage to the text itself, even if it no longer compiles. The other rules then stay quiet. */
  scan?(script: string, operation: Operation, subject: Subject): Iterable<Violation>
  find?(source: Source, subject: Subject): Iterable<Violation>
}

/** A rule that looks for an input or a history that breaks it. It may read the script as a lint does, too. */
export interface Law extends Lint {
  check?(script: ReviewedScript): Iterable<Violation> | Promise<Iterable<Violation>>
  /** It runs the whole chain, so an edit of any script may change what it finds. */
  runsAllScripts?: true
}
