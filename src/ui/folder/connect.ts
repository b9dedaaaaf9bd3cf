import type { Entry } from '../../views/folder/entries.ts'
import { closeDialog, openDialog } from '../store/dialogs.ts'
import { unlessBlocked } from '../store/storage.ts'
import { getWorkspace } from '../store/workspaces.ts'
import { attach, followDisk, inTurn, isUnsaved, openEntry } from './editing.ts'
import { type Folder, pickedFolder, servedFolder } from './folders.ts'
import { askFolder, reread } from './reading.ts'
import { currentEditing, SERVED_KEY, useFolder } from './state.ts'

const POLL_MS = 1000

/** Neither kind of folder can announce a change in every browser, so both are asked. */
async function watch(folder: Folder): Promise<void> {
  let lastFailure = ''
  while (useFolder.getState().folder === folder) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS))
    if (document.hidden) continue
    await inTurn(async () => {
      try {
        if (useFolder.getState().folder === folder && (await reread(folder))) await followDisk()
        lastFailure = ''
      } catch (error) {
        if (String(error) === lastFailure) return
        lastFailure = String(error)
        throw error
      }
    })
  }
}

async function start(folder: Folder): Promise<void> {
  await reread(folder)
  void watch(folder)
}

async function showFirst(): Promise<void> {
  const [only, ...others] = useFolder.getState().entries
  closeDialog()
  if (only && others.length === 0) await openEntry(only)
  else openDialog('folder')
}

/** What a tab remembers of a served folder, for a reload. */
interface Served {
  token: string
  isReload?: boolean
  entry?: Entry
  /** The edits themselves come back from the browser's storage. */
  unsaved?: boolean
}

let stopRemembering = (): void => {}

export const connectServed = ({ token, isReload, entry, unsaved }: Served): Promise<void> =>
  inTurn(async () => {
    await start(servedFolder(token))
    const disk =
      entry && unsaved && (await askFolder('workspaceOf', { files: useFolder.getState().files, entry }))
    if (disk && getWorkspace('karmada').draft.source) attach(entry, disk, getWorkspace('karmada'))
    else if (entry) await openEntry(entry)
    else if (!isReload && !currentEditing()) await showFirst()

    const remember = (): void => {
      const editing = currentEditing()
      const served: Served = {
        token,
        isReload: true,
        entry: editing?.entry,
        unsaved: editing && isUnsaved(editing),
      }
      unlessBlocked(() => sessionStorage.setItem(SERVED_KEY, JSON.stringify(served)), undefined)
    }
    stopRemembering()
    stopRemembering = useFolder.subscribe(remember)
    remember()
    await followDisk()
  })

export const connectPicked = (root: FileSystemDirectoryHandle): Promise<void> =>
  inTurn(async () => {
    stopRemembering()
    unlessBlocked(() => sessionStorage.removeItem(SERVED_KEY), undefined)
    useFolder.setState({ editing: [] })
    await start(pickedFolder(root))
    await showFirst()
  })
