import type { ReactNode } from 'react'
import { documented } from '../../../karmada/guides/documented.ts'
import type { Operation } from '../../../karmada/operations.ts'
import { Button } from '../../controls/button.tsx'
import { EmptyState } from '../../controls/messages/empty-state.tsx'
import { Paragraph } from '../../controls/messages/prose.tsx'
import { readOnly } from '../../store/environment.ts'
import { editScript, showInScript } from '../actions.ts'
import { StartFromRule } from '../chain/start-from-rule.tsx'

export function Unset({ operation }: { operation: Operation }): ReactNode {
  const startFromTemplate = (): void => {
    editScript(operation, documented[operation].template)
    showInScript(operation)
  }
  return (
    <EmptyState title="No script. Type or paste one.">
      <Paragraph text={documented[operation].guide.summary} />
      {!readOnly && (
        <div className="row">
          <StartFromRule operation={operation} />
          <Button onClick={startFromTemplate}>Use the template</Button>
        </div>
      )}
    </EmptyState>
  )
}
