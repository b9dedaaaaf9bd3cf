import { isEdited, selectionOf } from '../../workspace/changes.ts'
import { serializeWorkspace } from '../../workspace/format.ts'
import { titleOf } from '../../workspace/workspace.ts'
import { download } from '../controls/download.ts'
import { dismiss, notify } from './notices.ts'
import {
  addRevision,
  leaveUnwritten,
  parseSaved,
  type Saved,
  unwrittenRevisions,
  writeRevision,
} from './storage.ts'
import { rememberInTab } from './tab-memory.ts'
import { allOpen, getView, type OpenWorkspace, updateOpen, useWorkspaces } from './workspaces.ts'

const SAVE_DELAY_MS = 250

export const nameOf = (saved: Saved): string =>
  'workspace' in saved ? titleOf(saved.workspace) : 'unreadable'

export const downloadSaved = (saved: Saved): void =>
  download(
    `${nameOf(saved)}.rulepad.json`,
    'workspace' in saved ? serializeWorkspace(saved.workspace, saved.savedAt) : saved.text,
  )

/** Makes the address name a link or an example or, with no fragment, the user's own work. */
export const setAddress = (fragment = ''): void =>
  history.replaceState(null, '', location.pathname + location.search + fragment)

const isUnsaved = ({ workspace, kept }: OpenWorkspace): boolean => !kept || isEdited(kept, workspace)

function reportFailure(error: unknown): void {
  const unsaved = (): Saved[] => unwrittenRevisions().map(parseSaved)
  const names = unsaved().map((saved) => `“${nameOf(saved)}”`)
  if (names.length === 0) return
  const full = error instanceof DOMException && error.name === 'QuotaExceededError'
  const cause = full ? 'full. Deleting old work under Saved makes room' : 'not available'
  const downloadAll = (): void => {
    void saveNow()
    unsaved().forEach(downloadSaved)
  }
  notify({
    topic: 'storage',
    severity: 'error',
    message: `Not saved: ${names.join(', ')}. This browser's storage is ${cause}. Until you close this tab, your work is listed under Saved.`,
    actions: [{ label: 'Download my work', run: downloadAll }],
  })
}

async function write(): Promise<boolean> {
  const writes = await Promise.allSettled(unwrittenRevisions().map(writeRevision))
  if (writes.some((each) => each.status === 'fulfilled' && each.value)) {
    const message =
      'Another tab changed this workspace, so yours is now a separate copy. Both are under Saved.'
    notify({ topic: 'opened', severity: 'info', message })
  }
  const failed = writes.find((each) => each.status === 'rejected')
  if (failed) reportFailure(failed.reason)
  else dismiss('storage')
  return !failed
}

/** From the call on, every edit is listed under Saved. Resolves to whether storage took them all. */
export function saveNow(): Promise<boolean> {
  for (const { workspace, key, tie } of allOpen().filter(isUnsaved)) {
    updateOpen(workspace.view, {
      kept: workspace,
      key: addRevision({ ...workspace, tie }, key),
    })
  }
  for (const { workspace, key, visit } of allOpen()) {
    const { view } = workspace
    if (visit && !key) continue
    rememberInTab({
      view: view === getView() ? view : undefined,
      keys: key ? { [view]: key } : {},
      selections: { [view]: selectionOf(workspace) },
    })
  }
  return write()
}

function saveBeforeLeaving(): boolean {
  void saveNow()
  return leaveUnwritten()
}

export function startAutosave(): void {
  let timer: ReturnType<typeof setTimeout> | undefined
  useWorkspaces.subscribe(() => {
    clearTimeout(timer)
    if (allOpen().every(({ workspace, kept }) => workspace === kept)) return
    // A link that was edited leaves the address at once, or a reload would open it instead of the edit.
    if (location.hash && allOpen().some(isUnsaved)) {
      setAddress()
      void saveNow()
    } else timer = setTimeout(saveNow, SAVE_DELAY_MS)
  })
  document.addEventListener('visibilitychange', saveBeforeLeaving)
  addEventListener('beforeunload', (event) => saveBeforeLeaving() || event.preventDefault())
}
