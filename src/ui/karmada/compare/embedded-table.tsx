import type { ReactNode } from 'react'
import { useKarmada } from '../analysis.ts'
import { BehaviourTable } from './behaviour-table.tsx'
import './compare.css'

/** An embed has no earlier version to compare with, so it shows the table alone. */
export function EmbeddedTable(): ReactNode {
  const workspace = useKarmada()
  return (
    <div className="behaviours">
      <BehaviourTable operation={workspace.operation} workspace={workspace} />
    </div>
  )
}
