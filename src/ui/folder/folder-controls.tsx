import { FolderOpen } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '../controls/button.tsx'
import { useCommands } from '../store/commands.ts'
import { openDialog } from '../store/dialogs.ts'
import { useWorkspaceId } from '../store/workspaces.ts'
import { isUnsaved, save } from './editing.ts'
import { useFolder } from './state.ts'
import './folder.css'

const showList = (): void => openDialog('folder')

const commands = [
  { title: "List the folder's customizations", run: showList },
  { title: 'Save to the folder', keys: 'Mod+S', run: save },
]

/** The header's part while a folder is open. */
export function FolderControls(): ReactNode {
  const id = useWorkspaceId()
  const name = useFolder((state) => state.name)
  const editing = useFolder((state) => state.editing.find((each) => each.id === id))
  const unsaved = editing && isUnsaved(editing)
  useCommands(commands)
  return (
    <div className="folder-controls">
      <Button
        variant="quiet"
        icon={FolderOpen}
        aria-label={`Folder ${name}`}
        title={editing?.entry.path}
        onClick={showList}
      >
        <span className="folder-name clipped">{name}</span>
      </Button>
      {editing && (
        <Button title={editing.entry.path} onClick={save}>
          Save{unsaved && ' changes'}
        </Button>
      )}
    </div>
  )
}
