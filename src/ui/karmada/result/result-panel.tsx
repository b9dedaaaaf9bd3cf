import type { ReactNode } from 'react'
import { type Operation, operations } from '../../../karmada/operations.ts'
import { describeDiagnostic } from '../../../text/diagnostic.ts'
import type { OperationRun, ShownResult } from '../../../worker/engines/karmada.ts'
import { inputTitles } from '../../../workspace/input-titles.ts'
import { Answered } from '../../controls/answered.tsx'
import { Button } from '../../controls/button.tsx'
import { Callout } from '../../controls/callout.tsx'
import { CodeBlock } from '../../controls/code-block.tsx'
import { CopyButton } from '../../controls/copy-button.tsx'
import { DiffView, hasChanges } from '../../controls/diff-view.tsx'
import { EmptyState } from '../../controls/empty-state.tsx'
import { highlight } from '../../controls/highlight.tsx'
import { Mark } from '../../controls/mark.tsx'
import { Prose } from '../../controls/prose.tsx'
import { embedded, readOnly } from '../../store/environment.ts'
import { useWorkspace } from '../../store/workspaces.ts'
import { editDraft, fixScript, showInInput, showInScript } from '../actions.ts'
import { useRuns } from '../analysis.ts'
import { SaveCaseButton } from '../tests/save-case-button.tsx'
import { isOneLine } from './result-summary.tsx'
import './result.css'

interface RunProps {
  operation: Operation
  run: OperationRun
}

function describeChange(key: string, changed: boolean): string {
  if (!changed) return 'the desired object, unchanged'
  return key === 'aggregatedStatus' ? 'only the status is stored' : 'changes to the desired object'
}

function Value({ result }: { result: ShownResult }): ReactNode {
  const { key, yaml, diff } = result
  if (isOneLine(result)) return <p className="result-line">{highlight(`${key}: ${yaml.trim()}`, 'yaml')}</p>
  const changed = hasChanges(diff)
  return (
    <div className="result-value">
      <div className="result-heading">
        <h3 className="result-line token-key">{key}:</h3>
        {diff && <span className="muted">{describeChange(key, changed)}</span>}
        <CopyButton variant="quiet" text={yaml} />
      </div>
      {diff ? <DiffView lines={diff} /> : <CodeBlock language="yaml" text={yaml} />}
    </div>
  )
}

function Mismatch({ run: { mismatch, status } }: Pick<RunProps, 'run'>): ReactNode {
  if (!mismatch) return null
  return (
    <div className="padded">
      <Callout kind="warning">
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
    </div>
  )
}

function Failure({ operation, run: { error }, stale }: RunProps & { stale: boolean }): ReactNode {
  if (!error) return null
  const { message, range, fix } = error
  return (
    <div className="padded stack">
      <Callout kind="error">
        <p className="result-error">
          <Prose text={message} />
        </p>
        <div className="problem-actions">
          {range && (
            <Button variant="link" onClick={() => showInScript(operation, range)}>
              Go to line {range.start.line}
            </Button>
          )}
          {fix && !readOnly && (
            <Button variant="link" disabled={stale} onClick={() => fixScript(operation, fix)}>
              {fix.title}
            </Button>
          )}
        </div>
      </Callout>
      <p className="muted">
        <strong>In a control plane: </strong>
        <Prose text={operations[operation].guide.failure} />
      </p>
    </div>
  )
}

function InputErrors({ operation, run }: RunProps): ReactNode {
  const errors = run.inputProblems.filter(({ severity }) => severity === 'error')
  return (
    <div className="padded stack">
      {errors.slice(0, 5).map((problem, index) => (
        <Callout key={index} kind={problem.id === 'missing-input' ? 'info' : 'error'}>
          <p>
            <strong>{inputTitles[problem.input]}: </strong>
            <Prose text={describeDiagnostic(problem)} />
          </p>
          <Button variant="link" onClick={() => showInInput(operation, problem.input, problem.range)}>
            Go there
          </Button>
        </Callout>
      ))}
    </div>
  )
}

function Values({ run: { shown, milliseconds = 0 }, stale }: RunProps & { stale: boolean }): ReactNode {
  return (
    <>
      <div className="result-values">
        {shown.map((result) => (
          <Value key={result.key} result={result} />
        ))}
      </div>
      <div className="result-status">
        <Mark kind={stale ? 'pending' : 'ok'} />
        <span className="muted">{stale ? 'Running' : `Ran in ${milliseconds.toFixed(1)} ms`}</span>
        {!embedded && <SaveCaseButton />}
      </div>
    </>
  )
}

export function ResultPanel(): ReactNode {
  const operation = useWorkspace('karmada', (workspace) => workspace.operation)
  const answer = useRuns()[operation]
  return (
    <Answered answer={answer}>
      {(run) => (
        <>
          <Mismatch run={run} />
          {run.status === 'unset' && (
            <EmptyState title={`${operation} is unset`}>
              <p>
                <Prose text={operations[operation].guide.missing} />
              </p>
            </EmptyState>
          )}
          {run.status === 'no-input' && <InputErrors operation={operation} run={run} />}
          {run.status === 'failed' && <Failure operation={operation} run={run} stale={answer.stale} />}
          {run.status === 'passed' && <Values operation={operation} run={run} stale={answer.stale} />}
        </>
      )}
    </Answered>
  )
}
