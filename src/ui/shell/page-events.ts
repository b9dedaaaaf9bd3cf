import { withServedFolder } from '../folder/start.ts'
import { openDialog } from '../store/dialogs.ts'
import { followAddress } from '../store/opening.ts'
import { takeEarlyKey } from './palette-query.ts'
import { shortcutFor } from './shortcuts.ts'

function onKeyDown(event: KeyboardEvent): void {
  const run = shortcutFor(event)
  if (!run && !takeEarlyKey(event)) return
  event.preventDefault()
  event.stopPropagation()
  run?.()
}

const carriesFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false

function onDrop(event: DragEvent): void {
  // A pane that takes files itself has already claimed the event.
  if (!carriesFiles(event) || event.defaultPrevented) return
  event.preventDefault()
  openDialog('import', [...(event.dataTransfer?.files ?? [])])
}

export function listenToPage(): void {
  addEventListener('keydown', onKeyDown, { capture: true })
  addEventListener('dragover', (event) => carriesFiles(event) && event.preventDefault())
  addEventListener('drop', onDrop)
  // Unlike hashchange, this also comes when an edit has cleared the address that Back leaves.
  addEventListener('popstate', () => withServedFolder(() => followAddress(location.hash)))
}
