import type { Operation } from '../../karmada/operations.ts'
import type { Args } from '../../karmada/types.ts'
import { isObject } from '../../kube/json.ts'
import { inObject, type Place, placesBelow, rootOf } from './inputs.ts'

/** Tells whether the samples show a status field as zero, which a controller that omits zeros would not write. */
export type KeepsZero = (place: Place) => boolean

const nameOf = (place: Place): string => JSON.stringify(inObject(place))
const inStatus = (place: Place): boolean => (inObject(place)[0] ?? 'status') === 'status'
const isStatusMap = (place: Place): boolean => inStatus(place) && isObject(place.value)

export function zeroFieldsOf(calls: readonly { operation: Operation; args: Args }[]): KeepsZero {
  const ofMembers = new Set<string>()
  // A zero in a status item may be the work of ReflectStatus, so it says nothing about a member's object.
  const ofItems = new Set<string>()

  for (const { operation, args } of calls) {
    // The status of AggregateStatus's object is the script's own.
    const inputs =
      operation === 'AggregateStatus' ? (['status'] as const) : (['desired', 'observed'] as const)
    for (const input of inputs) {
      const zeros = input === 'status' ? ofItems : ofMembers
      for (const place of placesBelow(rootOf(args, input), isStatusMap)) {
        if (place.value === 0 && inStatus(place)) zeros.add(nameOf(place))
      }
    }
  }
  return (place) => ofMembers.has(nameOf(place)) || (place.input === 'status' && ofItems.has(nameOf(place)))
}
