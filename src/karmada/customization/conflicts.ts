import { compareBytes } from '../../kube/go-text.ts'
import type { Draft, Target } from '../model.ts'
import { type Operation, operationNames } from '../operations.ts'
import { isExclusive } from './serving.ts'

/** Customizations that all define one operation for one target. */
export interface Conflict<T> {
  target: Target
  operation: Operation
  /** Two or more, sorted by name. Karmada runs the script of the first. */
  rivals: T[]
}

const exclusiveOperations = operationNames.filter(isExclusive)

/** The webhook compares targets as text, so `v1` and `/v1` differ for it. */
export const targetKey = ({ target }: Draft): string => JSON.stringify([target.apiVersion, target.kind])

/** What a control plane holds after applying these in turn: one per name, listed by name. */
export function applied<T extends Draft>(customizations: readonly T[]): T[] {
  const byName = new Map(customizations.map((customization) => [customization.name, customization]))
  return [...byName.values()].sort((a, b) => compareBytes(a.name, b.name))
}

/** The operations over which the webhook would refuse `draft` because `other` is installed. */
export function contestedOperations(draft: Draft, other: Draft): Operation[] {
  if (draft.name === other.name || targetKey(draft) !== targetKey(other)) return []
  return exclusiveOperations.filter((operation) => draft.scripts[operation] && other.scripts[operation])
}

/** Rivals are grouped, not paired, so that the answer grows no faster than the input. */
export function findConflicts<T extends Draft>(customizations: readonly T[]): Conflict<T>[] {
  const byTarget = new Map<string, { target: Target; members: T[] }>()
  for (const customization of applied(customizations)) {
    const key = targetKey(customization)
    const group = byTarget.get(key) ?? { target: customization.target, members: [] }
    group.members.push(customization)
    byTarget.set(key, group)
  }
  return [...byTarget.values()].flatMap(({ target, members }) =>
    exclusiveOperations
      .map((operation) => ({
        target,
        operation,
        rivals: members.filter(({ scripts }) => scripts[operation]),
      }))
      .filter(({ rivals }) => rivals.length > 1),
  )
}
