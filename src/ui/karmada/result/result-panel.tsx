import { StepForward } from 'lucide-react'
import { memo, type ReactNode } from 'react'
import type { Operation } from '../../../karmada/operations.ts'
import type { OperationRun } from '../../../worker/engines/karmada.ts'
import { Button } from '../../controls/button.tsx'
import { Guarded } from '../../controls/layout/guarded.tsx'
import { Answered } from '../../controls/messages/answered.tsx'
import { Callout } from '../../controls/messages/callout.tsx'
import { Prose } from '../../controls/messages/prose.tsx'
import { embedded, readOnly } from '../../store/environment.ts'
import { useWorkspace } from '../../store/workspaces.ts'
import { editDraft, hasTarget } from '../actions.ts'
import { useRun } from '../analysis.ts'
import { useReplaces } from '../chain/use-chain.ts'
import { debugCall } from '../debugger/store.ts'
import { ChainResult, Failure, InputErrors, NoTarget, Printed } from '../later.ts'
import { SaveCaseButton } from '../tests/save-case-button.tsx'
import { ResultValues } from './result-values.tsx'

function Mismatch({ run: { mismatch, status } }: { run: OperationRun }): ReactNode {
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

const RunActions = memo(function RunActions({ operation }: { operation: Operation }): ReactNode {
  return (
    <div className="result-actions">
      <Button once variant="quiet" icon={StepForward} onClick={() => debugCall(operation)}>
        Step through
      </Button>
      <SaveCaseButton />
    </div>
  )
})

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
          {run.error && <Failure operation={operation} run={run} stale={answer.stale} />}
          {run.status === 'passed' && <ResultValues shown={run.shown} />}
          {run.status === 'passed' && !embedded && <RunActions operation={operation} />}
          {run.printed.length > 0 && <Printed printed={run.printed} printedCut={run.printedCut} />}
          <Guarded>{(run.status === 'unset' || replaces) && <ChainResult operation={operation} />}</Guarded>
        </>
      )}
    </Answered>
  )
}
