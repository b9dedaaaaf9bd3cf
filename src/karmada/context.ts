import type { JsonObject } from '../kube/json.ts'
import type { Diagnostic, Unchecked } from '../text/diagnostic.ts'
import type { Draft, Samples } from './model.ts'
import type { Operation } from './operations.ts'
import type { Args } from './types.ts'

/** Inputs that the user gave for an operation, in the panes or in a test case. */
export interface GivenCall {
  operation: Operation
  samples: Samples
  args: Args
  /** What a test case expects, as YAML. */
  expected?: string
}

/** A customization with all that is known around it. Calls and objects are readable and of its target kind. */
export interface Context {
  draft: Draft
  /** The control plane's other customizations. */
  installed: readonly Draft[]
  /** The same as text, which may also hold webhook configurations. */
  installedText?: string
  /** Those of Karmada's bundled customizations that the user supplied. */
  bundled?: readonly Draft[]
  calls: readonly GivenCall[]
  /** Live objects from member clusters, given for no operation in particular. */
  objects: readonly JsonObject[]
  /** Text that holds the target's CRD, or is blank. */
  crd: string
  /** The Karmada minor release, such as `1.12`. Absent: the newest. */
  release?: string
  /** For a report that offers no fixes, which saves the time that proving them takes. */
  withoutFixes?: boolean
}

/** Its range and its fix refer to the script of `operation`. */
export interface ScriptFinding extends Diagnostic {
  operation: Operation
  title?: string
  /** What holds for every finding of its kind. `message` is about this script. */
  lesson?: string
  /** The input that shows it. */
  provokedBy?: Samples
  /** That input's short name, such as "an object without status". */
  provocation?: string
}

/** What one way of examining a customization saw, and what it could not look at. */
export interface Examination<Finding extends ScriptFinding = ScriptFinding> {
  findings: Finding[]
  notChecked: (Unchecked & {
    operation?: Operation
    /** The operations that it concerns, if it is told once for several. */
    sharedBy?: Operation[]
    /** The lines of the script that the message names. */
    lines?: number[]
  })[]
}
