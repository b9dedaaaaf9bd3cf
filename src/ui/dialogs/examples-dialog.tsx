import type { ReactNode } from 'react'
import { examples } from '../../examples/catalog.ts'
import { views } from '../../workspace/workspace.ts'
import { Dialog } from '../controls/layout/dialog.tsx'
import { viewLabels } from '../shell/views.ts'
import { closeDialog } from '../store/dialogs.ts'
import { useView } from '../store/workspaces.ts'
import './dialogs.css'

export function ExamplesDialog(): ReactNode {
  const current = useView()
  return (
    <Dialog
      wide
      title="Examples"
      description="An example opens beside your own work, which stays saved. Each has a permanent link."
      onClose={closeDialog}
    >
      {[...new Set([current, ...views])].map((view) => (
        <section key={view} className="example-group">
          <h3>{viewLabels[view]}</h3>
          <ul>
            {examples
              .filter((example) => example.view === view)
              .map(({ id, title, summary }) => (
                <li key={id}>
                  <a
                    href={`#example=${id}`}
                    onClick={({ ctrlKey, metaKey }) => ctrlKey || metaKey || closeDialog()}
                  >
                    <strong>{title}</strong>
                    <span className="muted">{summary}</span>
                  </a>
                </li>
              ))}
          </ul>
        </section>
      ))}
    </Dialog>
  )
}
