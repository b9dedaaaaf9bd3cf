import type { Json, JsonObject } from '../../kube/json.ts'
import type { Samples } from '../model.ts'
import { type InputName, inputsOf, type Operation } from '../operations.ts'
import type { Args } from '../types.ts'

export type ObjectInput = 'desired' | 'observed'

export const objectInputsOf = (operation: Operation): ObjectInput[] =>
  inputsOf(operation).filter((input) => input === 'desired' || input === 'observed')

export const otherObject = (input: ObjectInput): ObjectInput => (input === 'desired' ? 'observed' : 'desired')

/** The sample that an input is read from. For an operation on one object, the other stands in for a blank one. */
export function sampleFor<Input extends InputName>(
  operation: Operation,
  samples: Samples,
  input: Input,
): Input | ObjectInput {
  const [only, second] = objectInputsOf(operation)
  return only && input === only && !second && !samples[only].trim() ? otherObject(only) : input
}

/** Like karmadactl, an operation on one object takes it from either input. */
export function argumentOf(operation: Operation, args: Args, input: InputName): Json | undefined {
  if (input === 'status') return args.items
  if (input === 'replicas') return args.replicas ?? 0
  return args[input] ?? (objectInputsOf(operation).length === 1 ? args[otherObject(input)] : undefined)
}

/** The object whose apiVersion and kind choose the script. */
export const objectOf = (operation: Operation, args: Args): JsonObject | undefined =>
  argumentOf(operation, args, objectInputsOf(operation)[0] ?? 'desired') as JsonObject | undefined

/** karmadactl's complaint, if the objects given are not those that the operation needs. */
export function argumentError(operation: Operation, args: Args): string | undefined {
  const inputs = objectInputsOf(operation)
  if (inputs.length === 2) {
    const missing = inputs.find((input) => !args[input])
    return missing && `${missing}, ${missing}-file options are not set`
  }
  if (args.desired && args.observed) return 'you can not specify both desired-file and observed-file options'
  return args.desired || args.observed ? undefined : 'desired-file, observed-file options are not set'
}

/** Retain's two objects are one object in two places, so a second kind is a slip. */
export function twoKinds({ desired, observed }: Args): string | undefined {
  const [a, b] = [desired, observed].map(
    (object) => object && `${object.apiVersion ?? '(no apiVersion)'} ${object.kind}`,
  )
  return a && b && a !== b ? `The desired object is \`${a}\`, but the observed one is \`${b}\`.` : undefined
}
