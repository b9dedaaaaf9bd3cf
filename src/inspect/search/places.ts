import type { InputName, Operation } from '../../karmada/operations.ts'
import type { Args } from '../../karmada/types.ts'
import { formatPath, getIn, isObject, type Json, type Path, withIn } from '../../kube/json.ts'

/** Somewhere in the inputs of a call. */
export interface Place {
  input: InputName
  path: Path
}

export interface InputPlace extends Place {
  value: Json
}

const keyIn = (input: InputName): keyof Args => (input === 'status' ? 'items' : input)

export const valueIn = (args: Args, input: InputName, path: Readonly<Path> = []): Json | undefined =>
  getIn(args[keyIn(input)] as Json | undefined, path)

/** A copy with one place set, or removed if the value is `undefined`. All the rest is shared. */
export const changed = (
  args: Args,
  input: InputName,
  path: Readonly<Path>,
  value: Json | undefined,
): Args => ({ ...args, [keyIn(input)]: withIn(valueIn(args, input), path, value) })

/** Every value below a place, each before its children. `enter` decides which ones are looked into. */
export function* placesBelow(
  parent: InputPlace,
  enter: (place: InputPlace) => boolean = () => true,
): Generator<InputPlace> {
  const { input, path, value } = parent
  const children = Array.isArray(value) ? value.entries() : isObject(value) ? Object.entries(value) : []
  for (const [step, child] of children) {
    const place = { input, path: [...path, step], value: child }
    yield place
    if (enter(place)) yield* placesBelow(place, enter)
  }
}

export const rootOf = (args: Args, input: InputName): InputPlace => ({
  input,
  path: [],
  value: valueIn(args, input) ?? null,
})

/** The path from the root of the object. A status item's `status` has the shape of the object's. */
export const inObject = ({ input, path }: Place): Path => (input === 'status' ? path.slice(1) : path)

/** Names the object or the status item that holds a place, and the path inside it. */
export function describePlace(
  operation: Operation,
  args: Args,
  { input, path }: Place,
): { holder: string; field: string } {
  if (input === 'status') {
    const cluster = valueIn(args, input, [...path.slice(0, 1), 'clusterName'])
    return { holder: cluster ? `cluster ${cluster}` : 'a cluster', field: formatPath(path.slice(1)) }
  }
  const ofTwo = input === 'desired' ? 'a desired object' : 'an observed object'
  return { holder: operation === 'Retain' ? ofTwo : 'an object', field: formatPath(path) }
}
