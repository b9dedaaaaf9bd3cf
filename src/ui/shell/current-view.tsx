import type { ReactNode } from 'react'
import { Guarded } from '../controls/guarded.tsx'
import { useDesk, useSheetId } from '../store/workspaces.ts'
import { viewComponents } from './views.ts'

export function CurrentView(): ReactNode {
  const view = useDesk((desk) => desk.view)
  const sheet = useSheetId()
  const View = viewComponents[view]
  return (
    <main className="fill">
      <Guarded key={sheet}>{sheet && <View />}</Guarded>
    </main>
  )
}
