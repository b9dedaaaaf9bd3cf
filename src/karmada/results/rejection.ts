import { formatPath, type Path } from '../../kube/json.ts'

/**
 * A list with a `hole`, a table with `mixed-keys` or in two places, `nil` or another `type` as the result, a `field`
 * of the wrong type, or a result that is `invalid` as an object or a dependency.
 */
export type RejectionKind =
  'hole' | 'mixed-keys' | 'shared-table' | 'nil' | 'type' | 'field' | 'invalid' | 'other'

/** Karmada refuses a Lua value. Thrown during conversion; a run turns it into its error. */
export class Rejection extends Error {
  /** Our addition to Karmada's message: where the fault is, or what to write instead. */
  readonly hint?: string
  readonly kind: RejectionKind

  constructor(message: string, hint?: string, kind: RejectionKind = 'other') {
    super(message)
    this.hint = hint
    this.kind = kind
  }
}

export const placeInValue = (path: Path): string => (path.length ? `\`${formatPath(path)}\`` : 'The table')
