import type { Change } from '../../inspect/compare/changes.ts'
import {
  compareOperation,
  type OperationComparison,
  type Versions,
} from '../../inspect/compare/compare-operation.ts'
import type { Example } from '../../inspect/compare/examples.ts'
import { type Both, onBoth } from '../../inspect/compare/pair.ts'
import type { Answer, Source } from '../../karmada/chain/chain.ts'
import type { Samples, Target } from '../../karmada/model.ts'
import type { Operation } from '../../karmada/operations.ts'
import type { Results } from '../../karmada/types.ts'
import { textsOf } from '../describe/description.ts'

/** What a version answers, in the form of `interpret`. Without a script, `source` says who answers instead. */
export interface VersionAnswer {
  source: Source
  results?: Results
  error?: string
}

export interface Difference extends Both<VersionAnswer> {
  target: Target
  operation: Operation
  /** The fields of the result that change, and in which direction. */
  changes: Omit<Change, 'key'>[]
  /** The input in words, with where it comes from. */
  example: string
  /** False if the input is cut down from a sample or a case of the user's. */
  isMadeUp: boolean
  /** As the texts that `interpret` takes. */
  input: Partial<Samples>
}

export interface Comparison extends Omit<OperationComparison, 'examples' | 'otherChanges'> {
  target: Target
  differences: Difference[]
  /** Changes for which there was no room for an example. */
  otherChanges: Difference['changes']
}

const answerOf = ({ source, results, error }: Answer): VersionAnswer =>
  error ? { source, error: error.message } : { source, results }

const withoutKeys = (changes: Change[]): Difference['changes'] =>
  changes.map(({ key: _, ...change }) => change)

function wordsFor({ input, from }: Example): string {
  if (from) return `${from.origin === 'call' ? 'your input' : from.name}, shortened`
  return input.parent ? `${input.name} (made up)` : 'a made-up input'
}

export async function compareVersions(
  versions: Versions,
  operation: Operation,
  steps?: number,
): Promise<Comparison> {
  const { target } = versions
  const { examples, otherChanges, ...comparison } = await compareOperation(versions, operation, steps)
  const differences = examples.map((example) => ({
    target,
    operation,
    changes: withoutKeys(example.changes),
    example: wordsFor(example),
    isMadeUp: !example.from,
    input: textsOf(operation, example.input),
    ...onBoth((side) => answerOf(example[side])),
  }))
  return { target, ...comparison, differences, otherChanges: withoutKeys(otherChanges) }
}
