import { type Diagnostic, isError } from '../../text/diagnostic.ts'
import type { Samples } from '../model.ts'
import { type InputName, inputsOf, type Operation } from '../operations.ts'
import type { Args } from '../types.ts'
import { objectInputsOf, sampleFor, twoKinds } from './arguments.ts'
import { type ObjectOptions, readObject } from './object.ts'
import { roundedIntegers } from './rounded-integers.ts'
import { readStatusItems } from './status-items.ts'

export type SampleProblem = Diagnostic & { input: InputName }

const isBlank = (text: string): boolean => !/\S/.test(text)

/** karmadactl's flag, like the counts of a binding, is an int32. */
export const replicasError = (replicas: unknown): string | undefined =>
  typeof replicas === 'number' && (replicas | 0) === replicas
    ? undefined
    : 'The replica count must be a whole number that fits in 32 bits.'

const negativeCount: Diagnostic = {
  id: 'negative-replicas',
  severity: 'warning',
  message:
    'The replica count is negative. The script gets it as it is, but no scheduler assigns such a count.',
}

/** Reads the inputs that `operation` takes. `args` is absent if any problem is an error. */
export function readSamples(
  operation: Operation,
  samples: Samples,
  options?: ObjectOptions,
): { args?: Args; problems: SampleProblem[] } {
  const args: Args = {}
  const problems: SampleProblem[] = []
  const report = (input: InputName, diagnostics: Diagnostic[]): void => {
    for (const diagnostic of diagnostics) problems.push({ ...diagnostic, input })
  }

  for (const input of objectInputsOf(operation)) {
    const source = sampleFor(operation, samples, input)
    const { object, diagnostics } = readObject(samples[source], options)
    report(source, diagnostics)
    if (object) report(source, roundedIntegers(samples[source]))
    if (object) args[input] = object
    else if (!diagnostics.some(isError)) {
      report(input, [
        { id: 'missing-input', severity: 'error', message: `${operation} needs the ${input} object.` },
      ])
    }
  }
  const differing = twoKinds(args)
  if (differing) report('observed', [{ id: 'target-mismatch', severity: 'warning', message: differing }])
  if (inputsOf(operation).includes('status') && !isBlank(samples.status)) {
    const { items, diagnostics } = readStatusItems(samples.status)
    report('status', diagnostics)
    if (items) report('status', roundedIntegers(samples.status))
    args.items = items
  }
  if (inputsOf(operation).includes('replicas')) {
    const message = replicasError(samples.replicas)
    if (message) report('replicas', [{ id: 'field-type', severity: 'error', message }])
    else if (samples.replicas < 0) report('replicas', [negativeCount])
    args.replicas = samples.replicas
  }
  return problems.some(isError) ? { problems } : { args, problems }
}
