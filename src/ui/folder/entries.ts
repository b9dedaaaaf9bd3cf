import type { Entry } from '../../views/folder/entries.ts'
import { saveNow } from '../store/autosave.ts'
import { openCopy, openSaved, type Readable } from '../store/opening.ts'
import { lineageOf, listSaved } from '../store/storage.ts'
import { type Tie, useWorkspaces } from '../store/workspaces.ts'
import { askFolder } from './reading.ts'
import { useFolder } from './state.ts'

export const isTiedTo = (entry: Entry, tie: Tie | undefined): boolean =>
  tie !== undefined &&
  tie.folder.id === useFolder.getState().id &&
  tie.path === entry.path &&
  tie.base.draft.name === entry.name

/** The saved workspaces that stand for a customization of some folder, the newest first. */
export async function tiedWork(): Promise<Readable[]> {
  await saveNow()
  return (await listSaved()).filter((saved): saved is Readable => 'workspace' in saved && 'tie' in saved)
}

/**
 * Opens what the browser keeps of an entry or, if that is nothing, the entry as its files give it. A workspace
 * gets its tie here alone, when it is made from the files. Where two tabs have each kept a version, `key` chooses.
 */
export async function openEntry(
  entry: Entry,
  key = useWorkspaces.getState().open.karmada?.key,
): Promise<void> {
  const kept = (await tiedWork()).filter(({ tie }) => isTiedTo(entry, tie))
  const related = kept.filter((each) => key && lineageOf(each.key) === lineageOf(key))
  const saved = related.find((each) => each.key === key) ?? related[0] ?? kept[0]
  if (saved) return void openSaved(saved)
  const { id, name, files } = useFolder.getState()
  const base = await askFolder('workspaceOf', { files, entry })
  if (id && base) openCopy({ folder: { id, name }, path: entry.path, base })
}
