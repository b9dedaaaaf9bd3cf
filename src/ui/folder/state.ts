import { create } from 'zustand'
import type { Entry, Files } from '../../views/folder/entries.ts'
import type { KarmadaWorkspace } from '../../workspace/workspace.ts'
import { getOpen, getView } from '../store/workspaces.ts'
import type { Folder } from './folders.ts'

/** A customization of the folder that has been opened. */
export interface Editing {
  entry: Entry
  /** Of its opening in the workspace store. */
  id: string
  workspace: KarmadaWorkspace
  /** As it was last loaded or saved. */
  saved: KarmadaWorkspace
  /** The version on disk that the edits started from. */
  base: KarmadaWorkspace
}

interface FolderState {
  folder?: Folder
  name: string
  files: Files
  versions: Record<string, string>
  entries: Entry[]
  /** Why a file was not read, by path. */
  unreadable: Record<string, string>
  editing: Editing[]
}

export const useFolder = create<FolderState>(() => ({
  name: '',
  files: {},
  versions: {},
  entries: [],
  unreadable: {},
  editing: [],
}))

/** The entry that the workspace on screen stands for. */
export const currentEditing = (): Editing | undefined =>
  useFolder.getState().editing.find(({ id }) => id === getOpen(getView())?.id)

/** Where a tab remembers its served folder. */
export const SERVED_KEY = 'rulepad:folder'
