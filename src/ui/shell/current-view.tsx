import type { ReactNode } from 'react'
import { Guarded } from '../controls/layout/guarded.tsx'
import { useView, useWorkspaceId } from '../store/workspaces.ts'
import { viewComponents } from './views.ts'

export function CurrentView(): ReactNode {
  const view = useView()
  const id = useWorkspaceId()
  const View = viewComponents[view]
  return (
    <main className="fill">
      <Guarded key={id}>{id && <View />}</Guarded>
    </main>
  )
}
