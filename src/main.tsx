import './ui/theme.css'
import './ui/base.css'
import './ui/controls/controls.css'
import './ui/controls/layout/layout.css'
import './ui/controls/code/code.css'
import './ui/shell/shell.css'
import { createRoot } from 'react-dom/client'
import { whenEditorLoaded } from './ui/editor/code-editor.tsx'
import { withServedFolder } from './ui/folder/start.ts'
import { listenToPage } from './ui/shell/page-events.ts'
import { Root } from './ui/shell/root.tsx'
import { startAutosave } from './ui/store/autosave.ts'
import { embedded } from './ui/store/environment.ts'
import { openAtStart } from './ui/store/opening.ts'

createRoot(document.getElementById('root') as HTMLElement).render(<Root />)

// An embed neither reads nor writes saved work.
if (!embedded) {
  startAutosave()
  listenToPage()
  void withServedFolder(openAtStart, true)
  whenEditorLoaded(async () => (await import('./ui/shell/offline.ts')).keepOffline())
}
