import { create } from 'zustand'
import type { Severity } from '../../text/diagnostic.ts'
import type { View, WorkspaceOf } from '../../workspace/workspace.ts'
import { getWorkspace, updateWorkspace } from './workspaces.ts'

export interface Notice {
  /** A notice replaces the one before it on the same topic. */
  topic: 'change' | 'opened' | 'storage' | 'unreadable' | 'release' | 'format'
  severity: Severity
  message: string
  actions?: { label: string; run: () => void }[]
}

export const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }))

const others = (topic: Notice['topic']): Notice[] =>
  useNotices.getState().notices.filter((notice) => notice.topic !== topic)

export const notify = (notice: Notice): void =>
  useNotices.setState({ notices: [...others(notice.topic), notice] })

export const dismiss = (topic: Notice['topic']): void => useNotices.setState({ notices: others(topic) })

export function offerUndo(message: string, undo: () => void): void {
  const run = (): void => {
    dismiss('change')
    undo()
  }
  notify({ topic: 'change', severity: 'info', message, actions: [{ label: 'Undo', run }] })
}

/** For a change that replaces something the user typed. Undo puts back only the parts it replaced. */
export function updateWithUndo<V extends View>(
  view: V,
  change: Partial<WorkspaceOf<V>>,
  message: string,
): void {
  const before = getWorkspace(view)
  const replaced = { ...change }
  for (const key of Object.keys(change) as (keyof typeof change)[]) replaced[key] = before[key]
  updateWorkspace(view, change)
  offerUndo(message, () => updateWorkspace(view, replaced))
}
