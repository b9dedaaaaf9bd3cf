import { inputsOf } from '../../karmada/operations.ts'
import type { Args } from '../../karmada/types.ts'
import { formatPath } from '../../kube/json.ts'
import type { Kind } from '../generate/kind.ts'
import { changed, type InputPlace, placesBelow, rootOf, valueIn } from '../probing/inputs.ts'
import { type Pair, type PairedCall, readsOf, sides } from './pair.ts'

/** Past this many items, a list is first tried by halves. */
const LONG_LIST = 8
const IDENTITY = /^(apiVersion|kind|metadata|metadata\.name|\[\d+\]\.clusterName)$/

/** Without these the input is no object of the kind at all. */
export function isRequired(kind: Kind, { input, path }: Omit<InputPlace, 'value'>): boolean {
  const slot = kind.slotOf(input, path)
  const isInCrd = input !== 'status' && slot?.parent?.schema?.required?.includes(String(path.at(-1)))
  return IDENTITY.test(formatPath(path)) || isInCrd === true
}

/** An item leaves its list, and does not become a null in it. */
export function without(args: Args, { input, path }: Omit<InputPlace, 'value'>): Args {
  const parent = valueIn(args, input, path.slice(0, -1))
  if (!Array.isArray(parent)) return changed(args, input, path, undefined)
  return changed(args, input, path.slice(0, -1), parent.toSpliced(Number(path.at(-1)), 1))
}

/** Takes away all that the difference does not need. A wrong result never turns into a crash on the way. */
export function shrink(pair: Pair, found: PairedCall, kind: Kind, mayGoOn: () => boolean): PairedCall {
  const keyOf = ({ input, path }: Omit<InputPlace, 'value'>): string => JSON.stringify([input, path])
  const read = new Set(readsOf(found, pair.operation).map(keyOf))
  const isKept = (place: InputPlace): boolean =>
    isRequired(kind, place) ||
    (typeof place.path.at(-1) === 'string' &&
      read.has(keyOf(place)) &&
      kind.slotOf(place.input, place.path)?.presence === 'always')
  let smallest = found

  function adopt(args: Args): boolean {
    const call = pair.call(args)
    const isAlike = sides.every(
      (side) =>
        call[side].error?.line === found[side].error?.line && !call[side].error === !found[side].error,
    )
    if (isAlike && pair.differs(call)) smallest = call
    return smallest === call
  }

  function trim(parent: InputPlace): void {
    const { input, path, value } = parent
    if (Array.isArray(value) && value.length > LONG_LIST && mayGoOn()) {
      const halves = [value.slice(0, value.length / 2), value.slice(value.length / 2)]
      const half = halves.find((each) => adopt(changed(smallest.args, input, path, each)))
      if (half) return void trim({ input, path, value: half })
    }
    // From the end, so that removing an item moves none that is still to come.
    for (const place of [...placesBelow(parent, () => false)].reverse()) {
      if (!mayGoOn()) return
      if (isKept(place) || !adopt(without(smallest.args, place))) trim(place)
    }
  }

  for (let earlier: PairedCall | undefined; earlier !== smallest; ) {
    earlier = smallest
    for (const input of inputsOf(pair.operation)) trim(rootOf(smallest.args, input))
  }
  return smallest
}
