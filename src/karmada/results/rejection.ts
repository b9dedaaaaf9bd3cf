import { formatPath, type Path } from '../../kube/json.ts'

/** Karmada refuses a Lua value. Thrown during conversion; a run turns it into its error. */
export class Rejection extends Error {
  /** Our addition to Karmada's message: where the fault is, or what to write instead. */
  readonly hint?: string

  constructor(message: string, hint?: string) {
    super(message)
    this.hint = hint
  }
}

export const placeInValue = (path: Path): string => (path.length ? `\`${formatPath(path)}\`` : 'The table')
