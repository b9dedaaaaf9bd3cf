import { dequal } from 'dequal/lite'
import type { Operation } from '../karmada/operations.ts'
import type { Workspace } from './workspace.ts'

type Fields = Record<string, unknown>

const hasFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** What the user looks at in a workspace, as opposed to what they typed. */
interface Selection {
  operation?: Operation
  placement?: string
}

export function selectionOf(workspace: Workspace): Selection {
  if (workspace.view === 'karmada') return { operation: workspace.operation }
  return workspace.view === 'placement' ? { placement: workspace.placement } : {}
}

const EDITED = Symbol('edited')

function revert(before: unknown, after: unknown, now: unknown): unknown {
  if (dequal(before, after)) return now
  if (dequal(after, now)) return before
  if (!hasFields(before) || !hasFields(after) || !hasFields(now)) return EDITED
  const fields = Object.keys({ ...before, ...after, ...now }).map((name) => [
    name,
    revert(before[name], after[name], now[name]),
  ])
  if (fields.some(([, value]) => value === EDITED)) return EDITED
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined))
}

const typedPart = ({
  operation: _operation,
  placement: _placement,
  ...typed
}: Workspace & Selection): Fields => typed

export const isEdited = (before: Workspace, now: Workspace): boolean =>
  !dequal(typedPart(before), typedPart(now))

/** `now` without the change from `before` to `after`. Absent if a part that it changed was edited since. */
export function withoutChange(before: Workspace, after: Workspace, now: Workspace): Workspace | undefined {
  const reverted = revert(typedPart(before), typedPart(after), typedPart(now))
  return reverted === EDITED ? undefined : { ...(reverted as Workspace), ...selectionOf(now) }
}
