import { create } from 'zustand'
import type { Severity } from '../../text/diagnostic.ts'
import { withoutChange } from '../../workspace/changes.ts'
import type { View, Workspace, WorkspaceOf } from '../../workspace/workspace.ts'
import { getOpen, getView, getWorkspace, updateOpen, updateWorkspace, useWorkspaces } from './workspaces.ts'

export interface Notice {
  /** A notice replaces the one before it on the same topic. */
  topic: 'undo' | 'change' | 'opened' | 'storage' | 'unreadable' | 'release' | 'format' | 'file' | 'disk'
  severity: Severity
  message: string
  actions?: { label: string; run: () => void }[]
  /** The notice is withdrawn at the first change of a workspace after which this is false. */
  holds?: () => boolean
}

export const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }))

function keepOnly(isKept: (notice: Notice) => boolean): void {
  const { notices } = useNotices.getState()
  const kept = notices.filter(isKept)
  if (kept.length < notices.length) useNotices.setState({ notices: kept })
}

useWorkspaces.subscribe(() => keepOnly(({ holds }) => holds?.() ?? true))

export const dismiss = (topic: Notice['topic']): void => keepOnly((notice) => notice.topic !== topic)

export function notify(notice: Notice): void {
  dismiss(notice.topic)
  useNotices.setState(({ notices }) => ({ notices: [...notices, notice] }))
}

export const undoOnOffer = (): Notice | undefined =>
  useNotices.getState().notices.find(({ topic }) => topic === 'undo')

export const undoLastChange = (): void => undoOnOffer()?.actions?.[0]?.run()

/**
 * The one rule for Undo: it is offered for as long as it would lose nothing that was typed after the change.
 * An Undo that was on offer before the change is offered again after it is undone.
 */
export function changeWithUndo(
  message: string,
  change: () => { undo: () => void; holds: () => boolean },
): void {
  const earlier = undoOnOffer()
  const { undo, holds } = change()
  const run = (): void => {
    dismiss('undo')
    undo()
    if (earlier?.holds?.()) notify(earlier)
  }
  notify({ topic: 'undo', severity: 'info', message, actions: [{ label: 'Undo', run }], holds })
}

/** For a change that replaces something the user typed. Undo puts back only the parts it replaced. */
export const updateWithUndo = <V extends View>(
  view: V,
  change: Partial<WorkspaceOf<V>>,
  message: string,
): void =>
  changeWithUndo(message, () => {
    const id = getOpen(view)?.id
    const before = getWorkspace(view)
    updateWorkspace(view, change)
    const after = getWorkspace(view)
    const undone = (): Workspace | undefined => withoutChange(before, after, getWorkspace(view))
    return {
      undo: () => updateOpen(view, { workspace: undone() }),
      holds: () => getOpen(getView())?.id === id && undone() !== undefined,
    }
  })
