import { type ComponentType, type ReactNode, Suspense } from 'react'
import { ErrorBoundary } from 'react-error-boundary'
import { deferred } from '../controls/layout/guarded.tsx'
import { closeDialog, type DialogName, useDialog } from '../store/dialogs.ts'
import { notify } from '../store/notices.ts'

const dialogs: Record<DialogName, ComponentType> = {
  start: deferred(() => import('../karmada/start/start-dialog.tsx'), 'StartDialog'),
  'target-crd': deferred(() => import('../karmada/inputs/target-crd-dialog.tsx'), 'TargetCrdDialog'),
  examples: deferred(() => import('../dialogs/examples-dialog.tsx'), 'ExamplesDialog'),
  saved: deferred(() => import('../dialogs/saved-dialog.tsx'), 'SavedDialog'),
  import: deferred(() => import('../dialogs/import-dialog.tsx'), 'ImportDialog'),
  export: deferred(() => import('../dialogs/export-dialog.tsx'), 'ExportDialog'),
  share: deferred(() => import('../dialogs/share-dialog.tsx'), 'ShareDialog'),
  folder: deferred(() => import('../folder/folder-dialog.tsx'), 'FolderDialog'),
  palette: deferred(() => import('../dialogs/palette/palette.tsx'), 'Palette'),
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
