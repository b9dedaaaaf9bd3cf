import { dequal } from 'dequal/lite'
import { serializeWorkspace } from '../../workspace/format.ts'
import { titleOf, type Workspace } from '../../workspace/workspace.ts'
import { download } from '../controls/download.ts'
import { dismiss, notify } from './notices.ts'
import { KEY_PREFIX, rememberInTab } from './storage.ts'
import { newId, type Sheet, useDesk } from './workspaces.ts'

const SAVE_DELAY_MS = 250

/** What storage holds of a sheet. A link or an example has no key until it is edited. */
export interface Filing {
  workspace?: Workspace
  key?: string
  text?: string
}

const filings = new Map<string, Filing>()

export const filingOf = (sheet: Sheet): Filing | undefined => filings.get(sheet.id)

export function file(sheet: Sheet, filing: Filing): void {
  const open = new Set(Object.values(useDesk.getState().sheets).map(({ id }) => id))
  for (const id of filings.keys()) if (!open.has(id)) filings.delete(id)
  filings.set(sheet.id, filing)
}

export const downloadWorkspace = (workspace: Workspace): void =>
  download(`${titleOf(workspace)}.rulepad.json`, serializeWorkspace(workspace))

export const clearAddress = (): void => history.replaceState(null, '', location.pathname + location.search)

/** Looking at another operation is not an edit. */
const isEdited = (workspace: Workspace, filed: Workspace | undefined): boolean =>
  !dequal({ ...workspace, operation: '' }, { ...filed, operation: '' })

function write(sheet: Sheet, filing: Filing): void {
  const { workspace } = sheet
  const inStorage = filing.key ? localStorage.getItem(filing.key) : null
  const changedElsewhere = inStorage !== null && inStorage !== filing.text
  if (!isEdited(workspace, filing.workspace) && (inStorage === null || changedElsewhere)) return

  const key = filing.key && !changedElsewhere ? filing.key : KEY_PREFIX + newId()
  const text = serializeWorkspace(workspace, Date.now())
  localStorage.setItem(key, text)
  filings.set(sheet.id, { workspace, key, text })
  rememberInTab(workspace.view, key)
  // The address must not keep naming the link or example, or a reload would open that instead.
  clearAddress()
  dismiss('storage')
  if (changedElsewhere) {
    const message =
      'Another tab changed this workspace, so yours is now a separate copy. Both are under Saved.'
    notify({ topic: 'opened', severity: 'info', message })
  }
}

/** Returns whether everything is saved. */
export function saveNow(): boolean {
  const saved = Object.values(useDesk.getState().sheets).map((sheet: Sheet) => {
    const filing = filingOf(sheet)
    try {
      if (filing && filing.workspace !== sheet.workspace) write(sheet, filing)
      return true
    } catch (error) {
      const full = error instanceof DOMException && error.name === 'QuotaExceededError'
      notify({
        topic: 'storage',
        severity: 'error',
        message: `“${titleOf(sheet.workspace)}” is not saved: this browser's storage is ${full ? 'full. Deleting old work under Saved makes room' : 'not available'}.`,
        actions: [{ label: 'Download my work', run: () => downloadWorkspace(sheet.workspace) }],
      })
      return false
    }
  })
  return saved.every(Boolean)
}

export function startAutosave(): void {
  let timer: ReturnType<typeof setTimeout> | undefined
  useDesk.subscribe(() => {
    clearTimeout(timer)
    // The first edit of a link or an example cannot wait: a reload fixes its address before the page can save.
    if (location.hash) saveNow()
    else timer = setTimeout(saveNow, SAVE_DELAY_MS)
  })
  document.addEventListener('visibilitychange', saveNow)
  addEventListener('beforeunload', (event) => saveNow() || event.preventDefault())
}
