import { Download, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { blankWorkspaces, titleOf } from '../../workspace/workspace.ts'
import { Button, IconButton } from '../controls/button.tsx'
import { Callout } from '../controls/callout.tsx'
import { Dialog } from '../controls/dialog.tsx'
import { viewLabels } from '../shell/views.ts'
import { downloadWorkspace, saveNow } from '../store/autosave.ts'
import { closeDialog } from '../store/dialogs.ts'
import { dismiss } from '../store/notices.ts'
import { downloadUnreadable, openOwn, openSaved } from '../store/opening.ts'
import { listSaved, readSaved, type Saved, savedAt } from '../store/storage.ts'
import { useDesk } from '../store/workspaces.ts'
import './dialogs.css'

const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' })

const nameOf = (saved: Saved): string =>
  'workspace' in saved ? titleOf(saved.workspace) : 'Unreadable workspace'

function Row({ saved, onDelete }: { saved: Saved; onDelete: () => void }): ReactNode {
  const name = nameOf(saved)
  const open = (): void => {
    saveNow()
    openSaved(readSaved(saved.key))
    closeDialog()
  }
  return (
    <li>
      <button type="button" className="saved-entry" disabled={'fault' in saved} onClick={open}>
        <strong>{name}</strong>
        <span className="muted">
          {'fault' in saved
            ? saved.message
            : `${viewLabels[saved.workspace.view]}, ${when.format(savedAt(saved))}`}
        </span>
      </button>
      <IconButton
        icon={Download}
        label={`Download ${name}`}
        onClick={() => ('fault' in saved ? downloadUnreadable(saved) : downloadWorkspace(saved.workspace))}
      />
      <IconButton icon={Trash2} label={`Delete ${name}`} onClick={onDelete} />
    </li>
  )
}

export function SavedDialog(): ReactNode {
  const [list, setList] = useState(listSaved)
  const [deleted, setDeleted] = useState<Saved>()

  function remove(saved: Saved): void {
    localStorage.removeItem(saved.key)
    if ('fault' in saved) dismiss('unreadable')
    saveNow()
    setDeleted(saved)
    setList(listSaved())
  }
  function restore({ key, text }: Saved): void {
    localStorage.setItem(key, text)
    setDeleted(undefined)
    setList(listSaved())
  }
  function startBlank(): void {
    openOwn(blankWorkspaces[useDesk.getState().view])
    closeDialog()
  }

  return (
    <Dialog
      title="Saved"
      description="Whatever you edit is saved in this browser as you type, and nowhere else."
      onClose={closeDialog}
      footer={<Button onClick={startBlank}>New blank workspace</Button>}
    >
      {deleted && (
        <Callout kind="info">
          Deleted {nameOf(deleted)}.{' '}
          <Button variant="link" onClick={() => restore(deleted)}>
            Undo
          </Button>
        </Callout>
      )}
      {list.length === 0 && (
        <p className="muted">Nothing yet. An example or a link is saved once you change it.</p>
      )}
      <ul className="saved-list">
        {list.map((saved) => (
          <Row key={saved.key} saved={saved} onDelete={() => remove(saved)} />
        ))}
      </ul>
    </Dialog>
  )
}
