import { withServedFolder } from '../folder/start.ts'
import { currentEditing } from '../folder/state.ts'
import { stepOperation } from '../karmada/actions.ts'
import { openDialog } from '../store/dialogs.ts'
import { followAddress } from '../store/opening.ts'

function shortcutFor({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): (() => void) | undefined {
  const command = (ctrlKey || metaKey) && !altKey && !shiftKey
  if (command && key === 'o') return () => openDialog('import')
  if (command && key === 's')
    return currentEditing()
      ? async () => (await import('../folder/editing.ts')).save()
      : () => openDialog('export')
  if (altKey && key === 'PageDown') return () => stepOperation(1)
  if (altKey && key === 'PageUp') return () => stepOperation(-1)
  return key === 'F1' ? () => openDialog('help') : undefined
}

function onKeyDown(event: KeyboardEvent): void {
  const run = shortcutFor(event)
  if (!run) return
  event.preventDefault()
  event.stopPropagation()
  run()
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
