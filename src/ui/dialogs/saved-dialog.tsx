import { Download, Trash2 } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { Button, IconButton } from '../controls/button.tsx'
import { Dialog } from '../controls/layout/dialog.tsx'
import { canPickFolder, pickFolder } from '../folder/start.ts'
import { viewLabels } from '../shell/views.ts'
import { downloadSaved, nameOf, saveNow } from '../store/autosave.ts'
import { closeDialog } from '../store/dialogs.ts'
import { dismiss } from '../store/notices.ts'
import { openSaved } from '../store/opening.ts'
import {
  deleteSaved,
  listSaved,
  restoreSaved,
  type Saved,
  savedAt,
  unwrittenRevisions,
} from '../store/storage.ts'
import './dialogs.css'

const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' })

/** A deleted row keeps its place, so that a second click cannot land on the next one. */
function Row({ saved, onChange }: { saved: Saved; onChange: () => void }): ReactNode {
  const [deleted, setDeleted] = useState(false)
  const name = nameOf(saved)
  async function toggle(): Promise<void> {
    setDeleted(!deleted)
    if (deleted) restoreSaved(saved)
    else await deleteSaved(saved.key)
    if ('fault' in saved) dismiss('unreadable')
    await saveNow()
    onChange()
  }
  if (deleted) {
    return (
      <li>
        <p className="saved-entry">
          <s>{name}</s>
          <span className="muted">
            Deleted.{' '}
            <Button variant="link" autoFocus onClick={toggle}>
              Undo
            </Button>
          </span>
        </p>
      </li>
    )
  }
  const open = (): void => {
    if ('workspace' in saved) openSaved(saved)
    closeDialog()
  }
  const origin = saved.tie ? `${saved.tie.folder.name}/${saved.tie.path}` : saved.note
  const isStored = !unwrittenRevisions().some(({ key }) => key === saved.key)
  return (
    <li>
      <button type="button" className="saved-entry" disabled={'fault' in saved} onClick={open}>
        <strong>{name}</strong>
        <span className="muted">
          {'fault' in saved
            ? saved.message
            : `${viewLabels[saved.workspace.view]}, ${when.format(savedAt(saved))}`}
          {!isStored && ', kept only in this tab'}
        </span>
        {origin && <span className="muted">{origin}</span>}
      </button>
      <IconButton icon={Download} label={`Download ${name}`} onClick={() => downloadSaved(saved)} />
      <IconButton icon={Trash2} label={`Delete ${name}`} onClick={toggle} />
    </li>
  )
}

export function SavedDialog(): ReactNode {
  const [list, setList] = useState<Saved[]>()
  useEffect(() => void saveNow().then(listSaved).then(setList), [])
  return (
    <Dialog
      title="Saved"
      description="Whatever you edit is saved in this browser as you type, and nowhere else."
      footer={canPickFolder && <Button onClick={pickFolder}>Edit a folder in place…</Button>}
      onClose={closeDialog}
    >
      {list?.length === 0 && (
        <p className="muted">Nothing yet. An example or a link is saved once you change it.</p>
      )}
      <ul className="saved-list">
        {list?.map((saved) => (
          <Row key={saved.key} saved={saved} onChange={() => setList([...list])} />
        ))}
      </ul>
    </Dialog>
  )
}
