import { FolderOpen } from 'lucide-react'
import type { ReactNode } from 'react'
import { differsFrom } from '../../views/folder/merge.ts'
import { Button } from '../controls/button.tsx'
import { useCommands } from '../store/commands.ts'
import { openDialog } from '../store/dialogs.ts'
import { useWorkspaces } from '../store/workspaces.ts'
import { discardEdits, save } from './editing.ts'
import { OverlapDialog } from './overlap-dialog.tsx'
import { currentEditing, useFolder } from './state.ts'
import './folder.css'

const showList = (): void => openDialog('folder')

const commands = [
  { title: "List the folder's customizations", run: showList },
  { title: 'Save to the folder', keys: 'Mod+S', run: save },
  { title: 'Discard my edits of this file', run: discardEdits },
]

/** The header's part while a folder is open. */
export function FolderControls(): ReactNode {
  const { name, question } = useFolder()
  const editing = useWorkspaces(() => currentEditing())
  const unsaved = editing && differsFrom(editing.tie.base, editing.workspace)
  useCommands(commands)
  return (
    <div className="folder-controls">
      <Button
        variant="quiet"
        icon={FolderOpen}
        aria-label={`Folder ${name}`}
        title={editing?.tie.path}
        onClick={showList}
      >
        <span className="folder-name clipped">{name}</span>
      </Button>
      {editing && (
        <Button title={editing.tie.path} onClick={save}>
          Save{unsaved && ' changes'}
        </Button>
      )}
      {editing && question?.id === editing.id && <OverlapDialog editing={editing} disk={question.disk} />}
    </div>
  )
}
