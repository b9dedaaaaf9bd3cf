import type { StoryPlace } from '../fleet/findings/story-calls.ts'
import type { ScriptFinding } from '../karmada/context.ts'
import type { InputName, Operation } from '../karmada/operations.ts'
import type { Fix, Unchecked } from '../text/diagnostic.ts'

/** The text that a finding's range and fix refer to. */
export type FindingPlace =
  'script' | 'customization' | 'installed' | InputName | 'crd' | 'object' | 'old' | 'resources'

export interface Finding extends Omit<ScriptFinding, 'operation'> {
  place: FindingPlace
  operation?: Operation
  /** The edit that silences it, if a comment can. */
  silence?: Fix
  /** Its entry in the manual, such as `findings.html#bad-return`. */
  manual?: string
  /** The installed customization that it conflicts with. */
  rival?: string
  /** Where the Fleet tab shows it. */
  story?: StoryPlace
}

/** Everything known about a workspace. It is fine only if `findings` and `notChecked` are both empty. */
export interface Review {
  findings: Finding[]
  notChecked: (Unchecked & { operation?: Operation; sharedBy?: Operation[] })[]
}
