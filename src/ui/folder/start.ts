import { unlessBlocked } from '../store/storage.ts'
import { getOpen, getView, useWorkspaces } from '../store/workspaces.ts'
import { FOLDER_KEY } from './state.ts'

declare global {
  var showDirectoryPicker:
    | ((options: { mode: 'readwrite' }) => Promise<FileSystemDirectoryHandle>)
    | undefined
}

export const canPickFolder: boolean = 'showDirectoryPicker' in globalThis

export async function pickFolder(): Promise<void> {
  // Closing the picker rejects.
  const root = await globalThis.showDirectoryPicker?.({ mode: 'readwrite' }).catch(() => undefined)
  if (root) await (await import('./connect.ts')).connectPicked(root)
}

/** However a tied workspace comes on screen, it is compared with its folder. */
function followTies(): void {
  let shown: string | undefined
  useWorkspaces.subscribe(() => {
    const { id, tie } = getOpen(getView()) ?? {}
    if (tie && id !== shown) void import('./connect.ts').then(({ meetFolder }) => meetFolder())
    shown = id
  })
}

/**
 * Runs `follow`, and opens the folder whose token is in the address or, after a reload, the one that this tab had.
 * The token leaves the address at once, so that it is not shared by mistake.
 */
export async function withServedFolder(follow: () => Promise<void>, isStart = false): Promise<void> {
  if (isStart) followTies()
  const token = /^#folder=([\w-]+)$/.exec(location.hash)?.[1]
  if (token) history.replaceState(null, '', location.pathname)
  const remembered = isStart && unlessBlocked(() => sessionStorage.getItem(FOLDER_KEY), null)
  if (token) await (await import('./connect.ts')).connectServed(token, follow)
  else if (remembered) await (await import('./connect.ts')).resume(remembered, follow)
  else await follow()
}
