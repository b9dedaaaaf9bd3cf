import type { TestCase } from '../../karmada/model.ts'
import { readSamples } from '../../karmada/samples.ts'
import { isObject } from '../../kube/json.ts'
import { inObject, type Place, placesBelow, rootOf } from './inputs.ts'

/** Tells whether the samples show a status field as zero, which a controller that omits zeros would not write. */
export type KeepsZero = (place: Place) => boolean

export function zeroFieldsOf(cases: readonly Pick<TestCase, 'operation' | 'samples'>[]): KeepsZero {
  const ofMembers = new Set<string>()
  // A zero in a status item may be the work of ReflectStatus, so it says nothing about a member's object.
  const ofItems = new Set<string>()
  const nameOf = (place: Place): string => JSON.stringify(inObject(place))
  const inStatus = (place: Place): boolean => (inObject(place)[0] ?? 'status') === 'status'

  for (const { operation, samples } of cases) {
    const { args = {} } = readSamples(operation, samples, { checkMetadata: false })
    // The status of AggregateStatus's object is the script's own.
    const inputs =
      operation === 'AggregateStatus' ? (['status'] as const) : (['desired', 'observed'] as const)
    for (const input of inputs) {
      for (const place of placesBelow(
        rootOf(args, input),
        (each) => inStatus(each) && isObject(each.value),
      )) {
        if (place.value === 0 && inStatus(place))
          (input === 'status' ? ofItems : ofMembers).add(nameOf(place))
      }
    }
  }
  return (place) => ofMembers.has(nameOf(place)) || (place.input === 'status' && ofItems.has(nameOf(place)))
}
