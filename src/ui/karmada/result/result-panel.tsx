import { StepForward } from 'lucide-react'
import { memo, type ReactNode } from 'react'
import { inputsOf, type Operation, operations } from '../../../karmada/operations.ts'
import type { OperationRun } from '../../../worker/engines/karmada.ts'
import { Button } from '../../controls/button.tsx'
import { deferred, Guarded } from '../../controls/layout/guarded.tsx'
import { Answered } from '../../controls/messages/answered.tsx'
import { Callout } from '../../controls/messages/callout.tsx'
import { EmptyState } from '../../controls/messages/empty-state.tsx'
import { Mark } from '../../controls/messages/mark.tsx'
import { FixButton } from '../../controls/messages/problem-list.tsx'
import { Paragraph, Prose } from '../../controls/messages/prose.tsx'
import { openDialog } from '../../store/dialogs.ts'
import { embedded, readOnly } from '../../store/environment.ts'
import { useWorkspace } from '../../store/workspaces.ts'
import { editDraft, fixScript, hasTarget, showInInput, showInScript } from '../actions.ts'
import { useRun } from '../analysis.ts'
import { useReplaces } from '../chain/use-chain.ts'
import { debugCall } from '../debugger/store.ts'
import { SaveCaseButton } from '../tests/save-case-button.tsx'
import { InputErrors } from './input-errors.tsx'
import { Printed } from './printed.tsx'
import { ResultValues } from './result-values.tsx'

const ChainResult = deferred(() => import('../chain/chain-result.tsx'), 'ChainResult')

interface RunProps {
  operation: Operation
  run: OperationRun
}

function Mismatch({ run: { mismatch, status } }: Pick<RunProps, 'run'>): ReactNode {
  const isTargeted = useWorkspace('karmada', ({ draft }) => hasTarget(draft))
  // Without a script or a target, the object is only being looked at.
  if (!mismatch || (status === 'unset' && !isTargeted)) return null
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

function NoTarget({ operation }: { operation: Operation }): ReactNode {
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

export function ResultPanel(): ReactNode {
  const operation = useWorkspace('karmada', (workspace) => workspace.operation)
  const answer = useRun(operation)
  const replaces = useReplaces(operation)
  const isTargeted = useWorkspace('karmada', ({ draft }) => hasTarget(draft))
  if (
    !isTargeted &&
    answer.value?.inputProblems.some(({ id }) => id === 'missing-input') &&
    !answer.value.error
  )
    return <NoTarget operation={operation} />
  return (
    <Answered answer={answer}>
      {(run) => (
        <>
          <Mismatch run={run} />
          {run.status === 'no-input' && <InputErrors operation={operation} problems={run.inputProblems} />}
          {run.status === 'failed' && <Failure operation={operation} run={run} stale={answer.stale} />}
          {run.status === 'passed' && <Values operation={operation} run={run} stale={answer.stale} />}
          {run.printed.length > 0 && <Printed printed={run.printed} printedCut={run.printedCut} />}
          <Guarded>{(run.status === 'unset' || replaces) && <ChainResult operation={operation} />}</Guarded>
        </>
      )}
    </Answered>
  )
}
