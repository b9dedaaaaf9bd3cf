import type { ReactNode } from 'react'
import { inputsOf, type Operation } from '../../../karmada/operations.ts'
import { Button } from '../../controls/button.tsx'
import { EmptyState } from '../../controls/messages/empty-state.tsx'
import { openDialog } from '../../store/dialogs.ts'
import { embedded } from '../../store/environment.ts'
import { showInInput } from '../actions.ts'

export function NoTarget({ operation }: { operation: Operation }): ReactNode {
  const [input = 'desired'] = inputsOf(operation)
  return (
    <EmptyState title="Which kind of resource is this for?">
      <p>Paste one object of that kind. It becomes the target, and every script runs on it.</p>
      {!embedded && (
        <div className="row">
          <Button onClick={() => showInInput(operation, input)}>Paste an object</Button>
          <Button onClick={() => openDialog('start')}>Draft scripts from an object</Button>
        </div>
      )}
    </EmptyState>
  )
}
