import type { Operation } from '../karmada/operations.ts'
import type { View, Workspace } from './workspace.ts'

/** What an example or an embed says beside its documents. */
export interface Settings {
  view?: View
  operation?: Operation
  replicas?: number
  now?: string
}

export function withSettings(workspace: Workspace, { operation, replicas, now }: Settings): Workspace {
  if (workspace.view === 'placement') return { ...workspace, now: now ?? workspace.now }
  if (workspace.view !== 'karmada') return workspace
  const { samples, ownSamples } = workspace
  const shown = { ...workspace, operation: operation ?? workspace.operation }
  if (replicas === undefined) return shown
  const own = ownSamples?.ReviseReplica
  return {
    ...shown,
    samples: { ...samples, replicas },
    ownSamples: own ? { ...ownSamples, ReviseReplica: { ...own, replicas } } : ownSamples,
  }
}
