import { type Definition, define } from '../overloads.ts'
import type { Opaque } from '../runtime/values.ts'

/** The methods that stand in for `<` and `>` on a library's type. `compare` gives -1, 0 or 1. */
export function comparisons<Content>(
  type: string,
  compare: (a: Content, b: Content) => number,
): Definition[] {
  const order = (a: Opaque<Content>, b: Opaque<Content>): number => compare(a.content, b.content)
  return [
    define(`${type}.compareTo(${type}): int`, (a: Opaque<Content>, b: Opaque<Content>) =>
      BigInt(order(a, b)),
    ),
    define(`${type}.isLessThan(${type}): bool`, (a: Opaque<Content>, b: Opaque<Content>) => order(a, b) < 0),
    define(
      `${type}.isGreaterThan(${type}): bool`,
      (a: Opaque<Content>, b: Opaque<Content>) => order(a, b) > 0,
    ),
  ]
}
