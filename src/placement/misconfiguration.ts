import type { Path } from '../kube/json.ts'
import type { SourceDocument } from '../kube/source-document.ts'

/** Stops scheduling. `message` is the hub's own text, and `advice` is ours. */
export class Misconfiguration extends Error {
  readonly source: SourceDocument
  readonly path: Path
  readonly advice: string | undefined

  constructor(message: string, { source }: { source: SourceDocument }, path: Path, advice?: string) {
    super(message)
    this.source = source
    this.path = path
    this.advice = advice
  }
}

/** Stops scheduling too, but only here: a hub may well have an answer. */
export class NotEvaluated extends Misconfiguration {}

export const EMPTIES_DECISIONS = 'A hub sets PlacementMisconfigured and empties the existing decisions.'
