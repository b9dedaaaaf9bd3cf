import { create } from 'zustand'
import { blankWorkspaces, type View, type Workspace, type WorkspaceOf } from '../../workspace/workspace.ts'

export interface Sheet<W extends Workspace = Workspace> {
  /** New for each opening, so that undo history and results never carry over to another workspace. */
  id: string
  workspace: W
}

interface Desk {
  view: View
  /** Each view keeps its own workspace open. */
  sheets: { [V in View]?: Sheet<WorkspaceOf<V>> }
}

export const useDesk = create<Desk>(() => ({ view: 'karmada', sheets: {} }))

export const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join('-')

const workspaceIn = <V extends View>(desk: Desk, view: V): WorkspaceOf<V> =>
  desk.sheets[view]?.workspace ?? blankWorkspaces[view]

export const getWorkspace = <V extends View>(view: V): WorkspaceOf<V> => workspaceIn(useDesk.getState(), view)

export const useWorkspace = <V extends View, T>(view: V, select: (workspace: WorkspaceOf<V>) => T): T =>
  useDesk((desk) => select(workspaceIn(desk, view)))

export const useCurrentWorkspace = (): Workspace => useDesk((desk) => workspaceIn(desk, desk.view))

export const useSheetId = (): string | undefined => useDesk((desk) => desk.sheets[desk.view]?.id)

export function updateWorkspace<V extends View>(view: V, change: Partial<WorkspaceOf<V>>): void {
  useDesk.setState(({ sheets }) => {
    const sheet = sheets[view]
    if (!sheet) return {}
    return { sheets: { ...sheets, [view]: { id: sheet.id, workspace: { ...sheet.workspace, ...change } } } }
  })
}

export function showSheet(sheet: Sheet): void {
  const { view } = sheet.workspace
  useDesk.setState(({ sheets }) => ({ view, sheets: { ...sheets, [view]: sheet } }))
}
