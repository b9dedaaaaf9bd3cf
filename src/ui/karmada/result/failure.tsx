import type { ReactNode } from 'react'
import { documented } from '../../../karmada/guides/documented.ts'
import type { Operation } from '../../../karmada/operations.ts'
import type { OperationRun } from '../../../worker/engines/karmada.ts'
import { Button } from '../../controls/button.tsx'
import { Callout } from '../../controls/messages/callout.tsx'
import { FixButton } from '../../controls/messages/fix-button.tsx'
import { Paragraph, Prose } from '../../controls/messages/prose.tsx'
import { embedded } from '../../store/environment.ts'
import { fixScript, showInScript } from '../actions.ts'
import { debugCall } from '../debugger/store.ts'

interface FailureProps {
  operation: Operation
  run: OperationRun
  stale: boolean
}

export function Failure({ operation, run: { status, error }, stale }: FailureProps): ReactNode {
  if (!error) return null
  const { id, message, range, fix } = error
  const ran = id !== 'syntax'
  return (
    <div className="padded stack">
      <Callout kind={status === 'failed' ? 'error' : 'unchecked'}>
        <Paragraph className="verbatim" text={message} />
        <div className="problem-actions">
          {range && (
            <Button variant="link" onClick={() => showInScript(operation, range)}>
              Go to line {range.start.line}
            </Button>
          )}
          {!embedded && ran && (
            <Button once variant="link" onClick={() => debugCall(operation)}>
              Step through
            </Button>
          )}
          <FixButton fix={fix} stale={stale} apply={(chosen) => fixScript(operation, chosen)} />
        </div>
      </Callout>
      {status === 'failed' && (
        <p className="muted">
          <strong>In a control plane: </strong>
          <Prose text={documented[operation].guide.failure} />
        </p>
      )}
    </div>
  )
}
