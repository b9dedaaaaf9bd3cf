import type { Context } from '../karmada/context.ts'
import type { Target } from '../karmada/model.ts'
import type { Operation } from '../karmada/operations.ts'
import type { Schema } from '../kube/schema.ts'
import type { Fix, Severity } from '../text/diagnostic.ts'
import type { FindingId } from '../text/finding-ids.ts'
import type { Range } from '../text/positions.ts'
import type { Source } from './source/source.ts'

/** The customization under review. */
export interface Subject {
  context: Context
  target: Target
  schema: Schema | undefined
  /** The draft's scripts, and for its other operations those of the target's other customizations. */
  sources: Partial<Record<Operation, Source>>
}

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
  /** Edits that may cure it, the best first. Only one that is proved is offered. */
  fixes?: () => Iterable<Fix>
}

export interface Rule {
  id: FindingId<'findings' | 'fleet'>
  title: string
  /** What happens in a control plane, whatever the script. */
  lesson: string
  /** Absent: all. */
  operations?: readonly Operation[]
}

/** A rule that reads a script and never runs it. */
export interface Lint extends Rule {
  /** Finds damage to the text itself, even if it no longer compiles. The other rules then stay quiet. */
  scan?(script: string, operation: Operation, subject: Subject): Iterable<Violation>
  find?(source: Source, subject: Subject): Iterable<Violation>
}
