import type { ReactNode } from 'react'
import { useWorkspace } from '../../store/workspaces.ts'
import { BehaviourTable } from './behaviour-table.tsx'
import './compare.css'

/** An embed has no earlier version to compare with, so it shows the table alone. */
export function EmbeddedTable(): ReactNode {
  const workspace = useWorkspace('karmada', (whole) => whole)
  return (
    <div className="behaviours">
      <BehaviourTable operation={workspace.operation} workspace={workspace} />
    </div>
  )
}
