import { create } from 'zustand'
import type { Draft } from '../../karmada/model.ts'
import type { Files, Listing } from '../../views/folder/entries.ts'
import type { KarmadaWorkspace } from '../../workspace/workspace.ts'
import { getView, type OpenWorkspace, type Tie, useWorkspaces } from '../store/workspaces.ts'
import type { Folder } from './folders.ts'

/** The folder that this tab has open, as it was last read. Edits are not here: each is in its workspace. */
interface FolderState extends Listing {
  folder?: Folder
  id?: string
  name: string
  files: Files
  /** The version on disk that the user is being asked about, for the opening with this id. */
  question?: { id: string; disk: KarmadaWorkspace; thenSave: boolean }
}

export const useFolder = create<FolderState>(() => ({
  name: '',
  files: {},
  entries: [],
  unreadable: {},
  remarks: [],
}))

export type Editing = OpenWorkspace<KarmadaWorkspace> & { tie: Tie }

/** The workspace on screen, if it stands for a customization of the open folder. */
export function currentEditing(): Editing | undefined {
  const { karmada } = useWorkspaces.getState().open
  const isTied = getView() === 'karmada' && karmada?.tie && karmada.tie.folder.id === useFolder.getState().id
  return isTied ? (karmada as Editing) : undefined
}

/** The customization on screen, as its file has it. */
export const useDiskDraft = (): Draft | undefined =>
  useWorkspaces(({ open }) => open.karmada?.tie?.base.draft)

/** Where a tab remembers its folder. */
export const FOLDER_KEY = 'rulepad:folder'
