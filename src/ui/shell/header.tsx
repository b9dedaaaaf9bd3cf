import { Search } from 'lucide-react'
import { type ReactNode, Suspense, useMemo } from 'react'
import { type View, views } from '../../workspace/workspace.ts'
import { Button, IconButton } from '../controls/button.tsx'
import { deferred } from '../controls/layout/guarded.tsx'
import { useFolder } from '../folder/state.ts'
import { openDialog } from '../store/dialogs.ts'
import { openBlank, switchView } from '../store/opening.ts'
import { getOpen, useView, useWorkspaceId } from '../store/workspaces.ts'
import { openPalette } from './palette-query.ts'
import { viewLabels, viewPurposes } from './views.ts'

const FolderControls = deferred(() => import('../folder/folder-controls.tsx'), 'FolderControls')

/** An example or a link, shown to somebody who has no work of their own in this view. */
function isFirstSight(view: View): boolean {
  const { key, visit } = getOpen(view) ?? {}
  return key === undefined && visit?.from === undefined
}

const start = (): void => openDialog('start')

export function Header(): ReactNode {
  const hasFolder = useFolder(({ folder }) => folder !== undefined)
  const current = useView()
  const id = useWorkspaceId()
  // Decided once for each opening, so that the first edit does not move the panes.
  const isIntroduced = useMemo(() => id !== undefined && isFirstSight(current), [id, current]) && !hasFolder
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
        <Button variant="quiet" once title="Start a blank workspace" onClick={() => openBlank(current)}>
          New
        </Button>
        {current === 'karmada' && !isIntroduced && (
          <span className="header-start">
            <Button variant="quiet" onClick={start}>
              Start from my resource
            </Button>
          </span>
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
      {isIntroduced && (
        <p className="purpose">
          {viewPurposes[current]}{' '}
          {current === 'karmada' && (
            <Button variant="link" onClick={start}>
              Start from my resource
            </Button>
          )}
        </p>
      )}
    </header>
  )
}
