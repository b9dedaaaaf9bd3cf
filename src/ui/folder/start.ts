import { unlessBlocked } from '../store/storage.ts'
import { SERVED_KEY } from './state.ts'

declare global {
  interface Window {
    showDirectoryPicker?(options: { mode: 'readwrite' }): Promise<FileSystemDirectoryHandle>
  }
}

export const canPickFolder = 'showDirectoryPicker' in window

export async function pickFolder(): Promise<void> {
  // Closing the picker rejects.
  const root = await window.showDirectoryPicker?.({ mode: 'readwrite' }).catch(() => undefined)
  if (root) await (await import('./connect.ts')).connectPicked(root)
}

/**
 * Runs `follow`, then opens the folder whose token is in the address or, after a reload, in this tab's memory.
 * The token leaves the address at once, so that it is not shared by mistake.
 */
export async function withServedFolder(follow: () => Promise<void>, isStart = false): Promise<void> {
  const token = /^#folder=([\w-]+)$/.exec(location.hash)?.[1]
  if (token) history.replaceState(null, '', location.pathname)
  await follow()
  const remembered = isStart ? unlessBlocked(() => sessionStorage.getItem(SERVED_KEY), null) : null
  if (!token && !remembered) return
  await (await import('./connect.ts')).connectServed(token ? { token } : JSON.parse(remembered ?? ''))
}
