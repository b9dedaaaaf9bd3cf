import type { InputName, Operation } from '../../karmada/operations.ts'
import type { Args } from '../../karmada/types.ts'
import {
  formatPath,
  getIn,
  isObject,
  type Json,
  type JsonObject,
  type Path,
  setKey,
} from '../../kube/json.ts'

/** A value somewhere in the inputs. */
export interface InputPlace {
  input: InputName
  path: Path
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
): Args => ({
  ...args,
  [keyIn(input)]: withValue(valueIn(args, input), path, value),
})

export function withValue(
  root: Json | undefined,
  [step, ...rest]: Readonly<Path>,
  value: Json | undefined,
): Json | undefined {
  if (step === undefined) return value
  const child = withValue(getIn(root, [step]), rest, value)
  if (Array.isArray(root)) return root.with(Number(step), child ?? null)
  const copy: JsonObject = isObject(root) ? { ...root } : {}
  if (child === undefined) delete copy[step]
  else setKey(copy, String(step), child)
  return copy
}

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
export const inObject = ({ input, path }: Omit<InputPlace, 'value'>): Path =>
  input === 'status' ? path.slice(1) : path

/** Of the places that differ only in their list indexes, the first and the last: the rest take the same course. */
export function representatives(places: Iterable<InputPlace>): InputPlace[] {
  const ends = new Map<string, [first: InputPlace, last: InputPlace]>()
  for (const place of places) {
    const shape = JSON.stringify([
      place.input,
      ...place.path.map((step) => (typeof step === 'number' ? 0 : step)),
    ])
    ends.set(shape, [ends.get(shape)?.[0] ?? place, place])
  }
  return [...new Set([...ends.values()].flat())]
}

/** Names the object or the status item that holds a place, and the path inside it. */
export function describePlace(
  operation: Operation,
  args: Args,
  { input, path }: Omit<InputPlace, 'value'>,
): { holder: string; field: string } {
  if (input === 'status') {
    const cluster = valueIn(args, input, [...path.slice(0, 1), 'clusterName'])
    return { holder: cluster ? `cluster ${cluster}` : 'a cluster', field: formatPath(path.slice(1)) }
  }
  const ofTwo = input === 'desired' ? 'a desired object' : 'an observed object'
  return { holder: operation === 'Retain' ? ofTwo : 'an object', field: formatPath(path) }
}
