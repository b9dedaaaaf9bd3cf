import { create } from 'zustand'
import { blankWorkspaces, type View, type Workspace, type WorkspaceOf } from '../../workspace/workspace.ts'

/** Which customization of which folder a workspace stands for. It is stored with the workspace, in one write. */
export interface Tie {
  folder: { id: string; name: string }
  path: string
  /** What the files said when they were last merged or saved. Its draft has the name that the file uses. */
  base: WorkspaceOf<'karmada'>
}

export interface OpenWorkspace<W extends Workspace = Workspace> {
  /** New for each opening, so that undo history and results never carry over to another workspace. */
  id: string
  workspace: W
  /** The workspace as it was last saved or opened. Absent: it exists nowhere else yet. */
  kept?: Workspace
  /** Its key in storage. A link or an example has none until it is edited. */
  key?: string
  tie?: Tie
  /** Set for a link or an example, with the key of the user's own work that it covers. */
  visit?: { from?: string }
}

interface Workspaces {
  view: View
  /** Each view keeps its own workspace open. */
  open: { [V in View]?: OpenWorkspace<WorkspaceOf<V>> }
}

export const useWorkspaces = create<Workspaces>(() => ({ view: 'karmada', open: {} }))

export const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join('-')

export const getView = (): View => useWorkspaces.getState().view

export const useView = (): View => useWorkspaces(({ view }) => view)

export const getOpen = (view: View): OpenWorkspace | undefined => useWorkspaces.getState().open[view]

export const allOpen = (): OpenWorkspace[] => Object.values(useWorkspaces.getState().open)

const workspaceIn = <V extends View>({ open }: Workspaces, view: V): WorkspaceOf<V> =>
  open[view]?.workspace ?? blankWorkspaces[view]

export const getWorkspace = <V extends View>(view: V): WorkspaceOf<V> =>
  workspaceIn(useWorkspaces.getState(), view)

export const useWorkspace = <V extends View, T>(view: V, select: (workspace: WorkspaceOf<V>) => T): T =>
  useWorkspaces((state) => select(workspaceIn(state, view)))

export const useCurrentWorkspace = (): Workspace => useWorkspaces((state) => workspaceIn(state, state.view))

export const useWorkspaceId = (): string | undefined => useWorkspaces(({ open, view }) => open[view]?.id)

export function updateOpen(view: View, change: Partial<OpenWorkspace>): void {
  useWorkspaces.setState(({ open }) =>
    open[view] ? { open: { ...open, [view]: { ...open[view], ...change } } } : {},
  )
}

export const updateWorkspace = <V extends View>(view: V, change: Partial<WorkspaceOf<V>>): void =>
  updateOpen(view, { workspace: { ...getWorkspace(view), ...change } })

/** Puts a workspace on screen without saving the one it replaces: all but an embed go through opening.ts. */
export function showWorkspace(opened: Omit<OpenWorkspace, 'id'>): string {
  const { view } = opened.workspace
  const id = newId()
  useWorkspaces.setState(({ open }) => ({ view, open: { ...open, [view]: { ...opened, id } } }))
  return id
}
