import type { ReactNode } from 'react'
import type { Operation } from '../../../karmada/operations.ts'
import { useWorkspace } from '../../store/workspaces.ts'
import { useChain } from './use-chain.ts'
import './chain.css'

/** Says who answers an operation that has no script. */
export function SourceTag({ operation }: { operation: Operation }): ReactNode {
  const isSet = useWorkspace('karmada', ({ draft }) => Boolean(draft.scripts[operation]?.trim()))
  const link = useChain()?.links[operation]
  const text = isSet || !link || link.source === 'none' ? '' : link.names.join(', ') || link.source
  return (
    <span
      id={`source-${operation}`}
      className="source-tag muted clipped"
      title={text && `Answered by: ${text}`}
    >
      {text}
    </span>
  )
}
