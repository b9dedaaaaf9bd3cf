import type { ReactNode } from 'react'
import type { Operation } from '../../../karmada/operations.ts'
import { Button } from '../../controls/button.tsx'
import { useWorkspace } from '../../store/workspaces.ts'
import { editDraft, editScript, showInScript } from '../actions.ts'
import { useCurrentRun } from '../analysis.ts'
import { useChain } from './use-chain.ts'

export function StartFromRule({ operation }: { operation: Operation }): ReactNode {
  const hasTarget = useWorkspace('karmada', ({ draft }) => draft.target.kind !== '')
  const sampled = useCurrentRun().value?.mismatch?.objectTarget
  const { source, script } = useChain()?.links[operation] ?? {}
  // The rule is that of the sample's kind, which must not end up in a customization of another.
  if (!script || (hasTarget && sampled)) return null
  const start = (): void => {
    if (sampled) editDraft({ target: sampled })
    editScript(operation, script)
    showInScript(operation)
  }
  return (
    <Button variant="primary" onClick={start}>
      Start from the {source === 'bundled' ? 'bundled script' : 'built-in rule'}
    </Button>
  )
}
