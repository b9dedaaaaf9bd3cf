import type { Overload } from '../overloads.ts'
import type { Need } from '../releases.ts'
import { DYN, formatType, isSameType, type Type } from './types.ts'
import type { Unifier } from './unify.ts'

interface CallShape {
  name: string
  isMethod: boolean
  argTypes: Type[]
}

/** The overloads that fit a call, and its type: `dyn` if they disagree, and none if none fits. */
export function resolveOverloads(
  { isMethod, argTypes }: CallShape,
  declared: readonly Overload[],
  unifier: Unifier,
): { type?: Type; overloads: Overload[] } {
  let type: Type | undefined
  const overloads: Overload[] = []
  for (const overload of declared) {
    if (overload.isMethod !== isMethod) continue
    const [result = DYN, ...params] = unifier.instantiate([overload.result, ...overload.params])
    if (!unifier.fit(argTypes, params)) continue
    const resolved = unifier.resolve(result)
    type = !type || isSameType(type, resolved) ? resolved : DYN
    overloads.push(overload)
  }
  return { type, overloads }
}

export function noOverloadMessage({ name, isMethod, argTypes }: CallShape, unifier: Unifier): string {
  const shown = argTypes.map((type) => formatType(unifier.settle(type)))
  const target = isMethod ? `${shown.shift()}.` : ''
  return `found no matching overload for '${name}' applied to '${target}(${shown.join(', ')})'`
}

/** A call compiles in any release that has one of its overloads. */
export const oldestNeed = (overloads: readonly Overload[]): Need | undefined =>
  overloads.toSorted((a, b) => (a.need?.minor ?? 0) - (b.need?.minor ?? 0))[0]?.need
