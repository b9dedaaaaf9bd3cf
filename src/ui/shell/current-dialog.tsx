import { type ComponentType, lazy, type ReactNode, Suspense } from 'react'
import { ErrorBoundary } from 'react-error-boundary'
import { closeDialog, type DialogName, useDialog } from '../store/dialogs.ts'
import { notify } from '../store/notices.ts'

const from = <Name extends string>(
  load: () => Promise<Record<Name, ComponentType>>,
  name: Name,
): ComponentType => lazy(async () => ({ default: (await load())[name] as ComponentType }))

const dialogs: Record<DialogName, ComponentType> = {
  start: from(() => import('../karmada/start/start-dialog.tsx'), 'StartDialog'),
  'target-crd': from(() => import('../karmada/inputs/target-crd-dialog.tsx'), 'TargetCrdDialog'),
  examples: from(() => import('../dialogs/examples-dialog.tsx'), 'ExamplesDialog'),
  saved: from(() => import('../dialogs/saved-dialog.tsx'), 'SavedDialog'),
  import: from(() => import('../dialogs/import-dialog.tsx'), 'ImportDialog'),
  export: from(() => import('../dialogs/export-dialog.tsx'), 'ExportDialog'),
  share: from(() => import('../dialogs/share-dialog.tsx'), 'ShareDialog'),
  folder: from(() => import('../folder/folder-dialog.tsx'), 'FolderDialog'),
  palette: from(() => import('../dialogs/palette/palette.tsx'), 'Palette'),
}

function reportFailure(error: unknown): void {
  closeDialog()
  notify({
    topic: 'change',
    severity: 'error',
    message: `That dialog could not be shown (${error}). Nothing you typed is lost.`,
    actions: [{ label: 'Reload', run: () => location.reload() }],
  })
}

export function CurrentDialog(): ReactNode {
  const { name } = useDialog()
  const Dialog = name && dialogs[name]
  return (
    <ErrorBoundary key={name} fallback={null} onError={reportFailure}>
      <Suspense>{Dialog && <Dialog />}</Suspense>
    </ErrorBoundary>
  )
}
