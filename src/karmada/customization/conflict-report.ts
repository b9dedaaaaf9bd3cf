import type { Draft } from '../model.ts'
import { type Operation, operationNames } from '../operations.ts'
import { applied, type Conflict, findConflicts } from './conflicts.ts'
import { servers } from './serving.ts'

/** One customization's script for one operation. */
export interface Claim {
  name: string
  script: string
  isDraft: boolean
}

export interface ConflictReport {
  /** Whether applying the draft replaces an installed customization of the same name. */
  updates: boolean
  /** Those that involve the draft come first. */
  conflicts: Conflict<Claim>[]
  /** Whose scripts run for the draft's target. Only InterpretDependency can have several. */
  serving: Record<Operation, Claim[]>
}

/** The state of a control plane that held the draft as well as the installed customizations. */
export function reportConflicts(draft: Draft, installed: readonly Draft[]): ConflictReport {
  const all = applied([...installed, draft])
  const claims = (owners: Draft[], operation: Operation): Claim[] =>
    owners.map((owner) => ({
      name: owner.name,
      script: owner.scripts[operation] ?? '',
      isDraft: owner === draft,
    }))
  const conflicts = findConflicts(all)
    .sort((a, b) => Number(b.rivals.includes(draft)) - Number(a.rivals.includes(draft)))
    .map((conflict) => ({ ...conflict, rivals: claims(conflict.rivals, conflict.operation) }))
  const serving = operationNames.map((operation) => [
    operation,
    claims(servers(all, draft.target, operation), operation),
  ])
  return {
    updates: installed.some(({ name }) => name === draft.name),
    conflicts,
    serving: Object.fromEntries(serving),
  }
}
