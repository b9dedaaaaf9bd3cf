import {
  compareOperation,
  type OperationComparison,
  type Versions,
} from '../../inspect/compare/compare-operation.ts'
import { type Both, onBoth } from '../../inspect/compare/pair.ts'
import { samplesOf } from '../../inspect/probing/samples.ts'
import type { Answer, Source } from '../../karmada/chain/chain.ts'
import { noSamples, type Samples, type Target } from '../../karmada/model.ts'
import { inputsOf, type Operation } from '../../karmada/operations.ts'
import type { Args, Results } from '../../karmada/types.ts'

/** What a version answers, in the form of `interpret`. Without a script, `source` says who answers instead. */
export interface VersionAnswer {
  source: Source
  results?: Results
  error?: string
}

export interface Difference extends Both<VersionAnswer> {
  target: Target
  operation: Operation
  /** As the texts that `interpret` takes. Without `status`, the script gets nil for its items. */
  input: Partial<Samples>
}

export interface Comparison extends Omit<OperationComparison, 'difference'> {
  target: Target
  difference?: Difference
}

const answerOf = ({ source, results, error }: Answer): VersionAnswer =>
  error ? { source, error: error.message } : { source, results }

function inputOf(operation: Operation, args: Args): Partial<Samples> {
  const samples = samplesOf(args, {}, noSamples)
  return Object.fromEntries(
    inputsOf(operation).flatMap((name) => (samples[name] === '' ? [] : [[name, samples[name]]])),
  )
}

export async function compareVersions(
  versions: Versions,
  operation: Operation,
  milliseconds?: number,
): Promise<Comparison> {
  const { target } = versions
  const { difference: found, ...comparison } = await compareOperation(versions, operation, milliseconds)
  if (!found) return { target, ...comparison }
  const answers = onBoth((side) => answerOf(found[side]))
  return {
    target,
    ...comparison,
    difference: { target, operation, input: inputOf(operation, found.args), ...answers },
  }
}
