import { noSamples, type Samples } from '../model.ts'
import { inputsOf, type Operation } from '../operations.ts'

/** Only the inputs that the operation takes. A lone object moves to the input that the operation names. */
export function caseSamples(operation: Operation, samples: Samples): Samples {
  const inputs = inputsOf(operation)
  const object = (own: 'desired' | 'observed', other: 'desired' | 'observed'): string => {
    if (!inputs.includes(own)) return ''
    return samples[own].trim() || inputs.includes(other) ? samples[own] : samples[other]
  }
  return {
    desired: object('desired', 'observed'),
    observed: object('observed', 'desired'),
    status: (inputs.includes('status') ? samples : noSamples).status,
    replicas: (inputs.includes('replicas') ? samples : noSamples).replicas,
  }
}
