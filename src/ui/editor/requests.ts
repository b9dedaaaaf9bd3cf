import { create } from 'zustand'
import type { Range } from '../../text/positions.ts'

/** Something for the editor of `path` to do. It waits if that editor is not on screen yet. */
export type EditorRequest = { path: string } & (
  | { reveal: Range | undefined }
  | { select: Range }
  | { action: string }
)

export const useEditorRequest = create<{ request?: EditorRequest }>(() => ({}))

/** Moves the focus to an editor, and its cursor to `range`. */
export const revealInEditor = (path: string, range?: Range): void =>
  useEditorRequest.setState({ request: { path, reveal: range } })

export const formatInEditor = (path: string): void =>
  useEditorRequest.setState({ request: { path, action: 'editor.action.formatDocument' } })
