import { Search } from 'lucide-react'
import { type ReactNode, Suspense } from 'react'
import { views } from '../../workspace/workspace.ts'
import { Button, IconButton } from '../controls/button.tsx'
import { deferred } from '../controls/layout/guarded.tsx'
import { useFolder } from '../folder/state.ts'
import { openDialog } from '../store/dialogs.ts'
import { openBlank, switchView } from '../store/opening.ts'
import { useView } from '../store/workspaces.ts'
import { openPalette } from './shortcuts.ts'
import { viewLabels } from './views.ts'

const FolderControls = deferred(() => import('../folder/folder-controls.tsx'), 'FolderControls')

export function Header(): ReactNode {
  const hasFolder = useFolder(({ folder }) => folder !== undefined)
  const current = useView()
  return (
    <header className="header">
      <h1>
        <img src="./icon.svg" alt="" width={20} height={20} />
        <span>Rulepad</span>
      </h1>
      <nav aria-label="Views">
        {views.map((view) => (
          <Button key={view} variant="quiet" aria-current={view === current} onClick={() => switchView(view)}>
            {viewLabels[view]}
          </Button>
        ))}
      </nav>
      <div className="header-actions">
        <Suspense>{hasFolder && <FolderControls />}</Suspense>
        <span className="header-new">
          <Button variant="quiet" once title="Start a blank workspace" onClick={() => openBlank(current)}>
            New
          </Button>
        </span>
        {current === 'karmada' && (
          <Button variant="quiet" aria-label="Start from my resource" onClick={() => openDialog('start')}>
            <span>
              Start<span className="roomy"> from my resource</span>
            </span>
          </Button>
        )}
        <Button variant="quiet" onClick={() => openDialog('examples')}>
          Examples
        </Button>
        <Button variant="quiet" onClick={() => openDialog('saved')}>
          Saved
        </Button>
        <span className="header-gap" />
        <Button variant="quiet" onClick={() => openDialog('import')}>
          Import
        </Button>
        <Button variant="quiet" onClick={() => openDialog('export')}>
          Export
        </Button>
        <Button variant="primary" onClick={() => openDialog('share')}>
          Share
        </Button>
      </div>
      <IconButton
        icon={Search}
        label="Commands and help"
        title="Commands and help (F1)"
        onClick={openPalette}
      />
    </header>
  )
}
