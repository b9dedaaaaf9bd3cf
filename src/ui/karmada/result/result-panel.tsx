import { StepForward } from 'lucide-react'
import { memo, type ReactNode } from 'react'
import { type Operation, operations } from '../../../karmada/operations.ts'
import type { OperationRun } from '../../../worker/engines/karmada.ts'
import { Button } from '../../controls/button.tsx'
import { deferred, Guarded } from '../../controls/layout/guarded.tsx'
import { Answered } from '../../controls/messages/answered.tsx'
import { Callout } from '../../controls/messages/callout.tsx'
import { Mark } from '../../controls/messages/mark.tsx'
import { FixButton } from '../../controls/messages/problem-list.tsx'
import { Paragraph, Prose } from '../../controls/messages/prose.tsx'
import { embedded, readOnly } from '../../store/environment.ts'
import { useWorkspace } from '../../store/workspaces.ts'
import { editDraft, fixScript, showInScript } from '../actions.ts'
import { useRun } from '../analysis.ts'
import { useReplaces } from '../chain/use-chain.ts'
import { debugCall } from '../debugger/store.ts'
import { SaveCaseButton } from '../tests/save-case-button.tsx'
import { InputErrors } from './input-errors.tsx'
import { ResultValues } from './result-values.tsx'

const ChainResult = deferred(() => import('../chain/chain-result.tsx'), 'ChainResult')

interface RunProps {
  operation: Operation
  run: OperationRun
}

function Mismatch({ run: { mismatch, status } }: Pick<RunProps, 'run'>): ReactNode {
  const hasTarget = useWorkspace('karmada', ({ draft }) => draft.target.kind !== '')
  // Without a script or a target, the object is only being looked at.
  if (!mismatch || (status === 'unset' && !hasTarget)) return null
  return (
    <Callout padded kind="warning">
      <p>
        <Prose text={mismatch.message} />
        {status !== 'unset' && ' Below is what the script would answer if the target matched.'}
      </p>
      {!readOnly && (
        <Button variant="link" onClick={() => editDraft({ target: mismatch.objectTarget })}>
          Take the target from this object
        </Button>
      )}
    </Callout>
  )
}

function Failure({ operation, run: { error }, stale }: RunProps & { stale: boolean }): ReactNode {
  if (!error) return null
  const { id, message, range, fix } = error
  const ran = id !== 'syntax'
  return (
    <div className="padded stack">
      <Callout kind="error">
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
      <p className="muted">
        <strong>In a control plane: </strong>
        <Prose text={operations[operation].guide.failure} />
      </p>
    </div>
  )
}

const RunActions = memo(function RunActions({ operation }: { operation: Operation }): ReactNode {
  return (
    <div className="bar-actions">
      <Button once variant="quiet" icon={StepForward} onClick={() => debugCall(operation)}>
        Step through
      </Button>
      <SaveCaseButton />
    </div>
  )
})

function Values({
  operation,
  run: { shown, milliseconds = 0 },
  stale,
}: RunProps & { stale: boolean }): ReactNode {
  return (
    <>
      <ResultValues shown={shown} />
      <div className="result-status">
        <Mark kind={stale ? 'pending' : 'ok'} />
        <span className="caption">
          {stale ? 'Running' : `Ran in ${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`}
        </span>
        {!embedded && <RunActions operation={operation} />}
      </div>
    </>
  )
}

export function ResultPanel(): ReactNode {
  const operation = useWorkspace('karmada', (workspace) => workspace.operation)
  const answer = useRun(operation)
  const replaces = useReplaces(operation)
  return (
    <Answered answer={answer}>
      {(run) => (
        <>
          <Mismatch run={run} />
          {run.status === 'no-input' && <InputErrors operation={operation} problems={run.inputProblems} />}
          {run.status === 'failed' && <Failure operation={operation} run={run} stale={answer.stale} />}
          {run.status === 'passed' && <Values operation={operation} run={run} stale={answer.stale} />}
          <Guarded>{(run.status === 'unset' || replaces) && <ChainResult operation={operation} />}</Guarded>
        </>
      )}
    </Answered>
  )
}
