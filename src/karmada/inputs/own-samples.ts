import type { Samples } from '../model.ts'
import type { Operation } from '../operations.ts'

interface Sampled {
  samples: Samples
  ownSamples?: Partial<Record<Operation, Samples>>
}

/** What an operation's input panes hold: its own samples if it has any, else the shared ones. */
export const samplesOf = ({ samples, ownSamples }: Sampled, operation: Operation): Samples =>
  ownSamples?.[operation] ?? samples
