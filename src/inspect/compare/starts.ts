import type { Operation } from '../../karmada/operations.ts'
import type { Args } from '../../karmada/types.ts'
import { explore, givenStarts } from '../generate/explore.ts'
import type { Kind } from '../generate/kind.ts'
import { fullArgs } from '../generate/starts.ts'
import { callVariations, placeVariations } from '../generate/variations.ts'

/** The inputs from which a search starts. */
export interface Starts {
  /** The user's cases and samples, all of which must be run. */
  given: Args[]
  /** Made only as they are needed, since most differences show early. */
  derived: Iterable<Args>
}

function* derivedInputs(kinds: Kind[], operation: Operation): Generator<Args> {
  for (const kind of kinds) {
    const source = kind.sources[operation]
    const full = fullArgs(kind, operation)
    yield full
    const { seeds = [] } = source ? explore(kind, source, [], full) : {}
    const steps = [
      callVariations(kind, operation, full),
      placeVariations(kind, operation, full, seeds[0]?.run.reads),
    ]
    for (const inputs of [seeds, ...steps]) for (const { args } of inputs) yield args
  }
}

/** There is one of `kinds` for each script. The generated inputs come from each. */
export function startsOf(kinds: Kind[], operation: Operation): Starts {
  const [kind] = kinds
  const source = kind?.sources[operation]
  const given = kind && source ? givenStarts(kind, source) : []
  return { given: given.map(({ args }) => args), derived: derivedInputs(kinds, operation) }
}
