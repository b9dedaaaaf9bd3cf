import type { ReactNode } from 'react'
import type { FleetRequest } from '../../../fleet/fleet.ts'
import type { StepAddress, StepDetail } from '../../../fleet/step-detail.ts'
import { unusedName } from '../../../karmada/cases/record.ts'
import type { TestCase } from '../../../karmada/model.ts'
import { operations } from '../../../karmada/operations.ts'
import { Button } from '../../controls/button.tsx'
import { Callout } from '../../controls/callout.tsx'
import { CodeBlock } from '../../controls/code-block.tsx'
import { Dialog } from '../../controls/dialog.tsx'
import { DiffView, hasChanges } from '../../controls/diff-view.tsx'
import { Prose } from '../../controls/prose.tsx'
import { useEngine } from '../../store/answers.ts'
import { updateWithUndo } from '../../store/notices.ts'
import { getWorkspace } from '../../store/workspaces.ts'
import { openSamples, showInScript } from '../actions.ts'

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="step-part">
      <h3>{title}</h3>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <section className="framed" aria-label={title} tabIndex={0}>
        {children}
      </section>
    </div>
  )
}

function Arguments({ testCase: { operation, samples } }: { testCase: TestCase }): ReactNode {
  return operations[operation].parameters.map(({ name, input }) => (
    <Part key={name} title={`Argument: ${name}`}>
      <CodeBlock language="yaml" text={String(samples[input]) || 'nil'} />
    </Part>
  ))
}

function Detail({ detail }: { detail: StepDetail }): ReactNode {
  const { outcome, explanation = '', testCase, diff, error, output } = detail
  const changes = hasChanges(diff) && diff
  const headings = { failed: 'In a control plane: ', unset: 'It is unset. ', skipped: 'It is not called. ' }
  return (
    <>
      {outcome !== 'ran' && (
        <Callout kind={error ? 'error' : 'info'}>
          {error && <pre className="step-error">{error.message}</pre>}
          <p>
            <strong>{headings[outcome]}</strong>
            <Prose text={explanation} />
          </p>
        </Callout>
      )}
      {testCase && (
        <div className="step-columns">
          <div className="step-column">
            <Arguments testCase={testCase} />
          </div>
          {(outcome === 'ran' || output) && (
            <div className="step-column">
              {outcome === 'ran' && (
                <Part title={diff ? `Result: the object, ${changes ? 'changed' : 'unchanged'}` : 'Result'}>
                  {changes ? (
                    <DiffView lines={changes} />
                  ) : (
                    <CodeBlock language="yaml" text={testCase.expected} />
                  )}
                </Part>
              )}
              {output && (
                <Part title="Printed">
                  <CodeBlock text={output} />
                </Part>
              )}
            </div>
          )}
        </div>
      )}
    </>
  )
}

function saveCase(testCase: TestCase): void {
  const { cases } = getWorkspace('karmada')
  const name = unusedName(testCase.name, cases)
  const message = `Saved “${name}” as a test case of ${testCase.operation}.`
  updateWithUndo('karmada', { cases: [...cases, { ...testCase, name }] }, message)
}

interface StepDialogProps {
  request: FleetRequest
  address: StepAddress
  onClose: () => void
}

export function StepDialog({ request, address, onClose }: StepDialogProps): ReactNode {
  const { operation, cluster } = address
  const { value, stale, failure } = useEngine('fleet', 'step', { request, address }, { background: true })
  // The last answer may be about another step.
  const detail = stale ? undefined : value
  const testCase = detail?.testCase
  const title = cluster === undefined ? operation : `${operation} in ${request.members[cluster]?.name}`
  const closeAnd = (action: () => void) => (): void => {
    onClose()
    action()
  }
  const footer = (
    <>
      <Button onClick={closeAnd(() => showInScript(operation, detail?.error?.range))}>
        Go to the script
      </Button>
      {testCase && (
        <Button onClick={closeAnd(() => openSamples(operation, testCase.samples, title))}>
          Use as inputs
        </Button>
      )}
      {testCase && detail.outcome !== 'unset' && (
        <Button variant="primary" onClick={closeAnd(() => saveCase(testCase))}>
          Save as test case
        </Button>
      )}
    </>
  )
  return (
    <Dialog
      wide
      title={title}
      description={operations[operation].guide.summary.replaceAll('`', '')}
      footer={footer}
      onClose={onClose}
    >
      {failure && <Callout kind="error">{failure}</Callout>}
      {detail && <Detail detail={detail} />}
    </Dialog>
  )
}
