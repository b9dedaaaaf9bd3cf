import * as v from 'valibot'
import { differsFrom } from '../../views/folder/merge.ts'
import { closeDialog, openDialog } from '../store/dialogs.ts'
import { dismiss, notify } from '../store/notices.ts'
import { unlessBlocked } from '../store/storage.ts'
import { readTab } from '../store/tab-memory.ts'
import { getOpen, getView, updateWorkspace, useWorkspaces } from '../store/workspaces.ts'
import { followDisk } from './editing.ts'
import { openEntry } from './entries.ts'
import { type Folder, servedFolder } from './folders.ts'
import { identify, type Picked, pickedEarlier, pickedFolder } from './picked-folder.ts'
import { inTurn, reread } from './reading.ts'
import { currentEditing, FOLDER_KEY, useFolder } from './state.ts'

const POLL_MS = 1000
const ACCESS = { mode: 'readwrite' } as const

/** What a tab remembers for a reload. `entry` is only a place to open: what is there comes with its own tie. */
const memorySchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    token: v.optional(v.string()),
    picked: v.optional(v.string()),
    entry: v.optional(v.object({ path: v.string(), name: v.string() })),
  }),
)

let remembered = ''

function remember(): void {
  const { folder } = useFolder.getState()
  const tie = currentEditing()?.tie
  const memory = JSON.stringify({
    ...folder?.address,
    entry: tie && { path: tie.path, name: tie.base.draft.name },
  })
  if (folder && memory !== remembered)
    unlessBlocked(() => sessionStorage.setItem(FOLDER_KEY, memory), undefined)
  remembered = memory
}

useWorkspaces.subscribe(remember)
useFolder.subscribe(remember)

let failures = 0

/** Looks for changes on disk. One failure is passed over, since a file may go just as it is read. */
export const refresh = (): Promise<void> =>
  inTurn(async () => {
    const { folder } = useFolder.getState()
    try {
      const hasChanged = folder && (await reread(folder))
      if (failures > 1) dismiss('disk')
      if (hasChanged || failures > 0) await followDisk()
      failures = 0
    } catch (error) {
      if (++failures === 2) throw error
    }
  })

/** Neither kind of folder can announce a change in every browser, so both are asked. */
async function watch(): Promise<never> {
  while (true) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS))
    if (!document.hidden) await refresh()
  }
}

async function connect(folder: Folder): Promise<void> {
  const isFirst = !useFolder.getState().folder
  await reread(folder)
  dismiss('disk')
  if (isFirst) void watch()
}

/** Edits of this folder that are on screen stay there. Otherwise the user chooses where to start. */
async function showFirst(): Promise<void> {
  const [only, ...others] = useFolder.getState().entries
  const editing = currentEditing()
  closeDialog()
  if (editing && differsFrom(editing.tie.base, editing.workspace)) await followDisk()
  else if (only && others.length === 0) await openEntry(only)
  else openDialog('folder')
}

export async function connectServed(token: string, follow: () => Promise<void>): Promise<void> {
  const [followed, folder] = [follow(), servedFolder(token)]
  await inTurn(async () => {
    await connect(folder).finally(() => followed)
    await showFirst()
  })
}

export const connectPicked = (root: FileSystemDirectoryHandle): Promise<void> =>
  inTurn(async () => {
    await connect(pickedFolder(await identify(root)))
    await showFirst()
  })

/** The browser asks again for a folder, and only after a click. */
function offer(picked: Picked): void {
  const run = async (): Promise<void> => {
    if ((await picked.root.requestPermission(ACCESS)) === 'granted') await connectPicked(picked.root)
  }
  const message = `The folder ${picked.root.name} is not open in this tab, so nothing can be saved to it.`
  notify({ topic: 'disk', severity: 'warning', message, actions: [{ label: 'Open the folder', run }] })
}

/** Resolves to whether the browser still grants the folder, which is then the open one. */
async function reconnect(picked: Picked): Promise<boolean> {
  const canOpen = !useFolder.getState().folder && (await picked.root.queryPermission(ACCESS)) === 'granted'
  if (canOpen) await connect(pickedFolder(picked))
  else offer(picked)
  return canOpen
}

const pickedWith = async (id: string | undefined): Promise<Picked | undefined> =>
  id?.startsWith('picked:') ? (await pickedEarlier()).find((each) => each.id === id) : undefined

/** After a reload, opens the tab's folder and the entry that it showed. `follow` opens whatever else is wanted. */
export async function resume(memory: string, follow: () => Promise<void>): Promise<void> {
  const parsed = v.safeParse(memorySchema, memory)
  const { token, picked: id, entry } = parsed.success ? parsed.output : {}
  const { keys, selections } = readTab()
  const showsEntry = entry !== undefined && !location.hash
  const resumed = inTurn(async () => {
    const picked = await pickedWith(id)
    if (token) await connect(servedFolder(token))
    else if (!picked || !(await reconnect(picked))) return
    if (!showsEntry) return
    await openEntry(entry, keys.karmada)
    const operation = selections?.karmada?.operation
    if (operation && currentEditing()) updateWorkspace('karmada', { operation })
  })
  if (showsEntry) await resumed
  await follow()
}

/** For a tied workspace that has just come on screen: merges what changed on disk, or says why it cannot. */
export const meetFolder = (): Promise<void> =>
  inTurn(async () => {
    const { id, tie } = getOpen(getView()) ?? {}
    if (!tie || currentEditing()) return followDisk()
    const picked = await pickedWith(tie.folder.id)
    if (picked) return (await reconnect(picked)) && followDisk()
    const message = `This is ${tie.path} of a folder ${tie.folder.name} that is not open in this tab. To save it there, run rulepad serve on that folder and open the address that it prints.`
    notify({ topic: 'disk', severity: 'warning', message, holds: () => getOpen(getView())?.id === id })
  })
