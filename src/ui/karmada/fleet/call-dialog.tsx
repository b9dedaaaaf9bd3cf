import type { ReactNode } from 'react'
import type { Address, CallDetail } from '../../../fleet/picture/detail.ts'
import { documented } from '../../../karmada/guides/documented.ts'
import type { Draft, TestCase } from '../../../karmada/model.ts'
import { operations } from '../../../karmada/operations.ts'
import type { Shown } from '../../../worker/engines/fleet.ts'
import { Button } from '../../controls/button.tsx'
import { CodeBlock } from '../../controls/code/code-block.tsx'
import { DiffView, hasChanges } from '../../controls/code/diff-view.tsx'
import { Dialog } from '../../controls/layout/dialog.tsx'
import { Scrollable } from '../../controls/layout/pane.tsx'
import { Callout } from '../../controls/messages/callout.tsx'
import { Prose } from '../../controls/messages/prose.tsx'
import { useEngine } from '../../store/answers.ts'
import { useWorkspace } from '../../store/workspaces.ts'
import { openSamples, showInScript } from '../actions.ts'
import { debugCall } from '../debugger/store.ts'
import { keepCase, useScriptActions } from './scripts.ts'

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="call-part">
      <h3>{title}</h3>
      <Scrollable className="framed" aria-label={title}>
        {children}
      </Scrollable>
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

const headings = {
  failed: 'In a control plane: ',
  unset: 'It is unset. ',
  unchecked: 'It was not checked. ',
  idle: 'It has not run here. When it runs: ',
}

function Call({ detail }: { detail: CallDetail }): ReactNode {
  const { outcome, explanation = '', testCase, diff, failure, output } = detail
  const changes = hasChanges(diff) && diff
  return (
    <>
      {outcome !== 'ran' && (
        <Callout kind={failure ? 'error' : 'info'}>
          {failure && <pre>{failure}</pre>}
          <p>
            <strong>{headings[outcome]}</strong>
            <Prose text={explanation} />
          </p>
        </Callout>
      )}
      {testCase && (
        <div className="call-columns">
          <div className="stack">
            <Arguments testCase={testCase} />
          </div>
          {(detail.result || output) && (
            <div className="stack">
              {detail.result && (
                <Part title={diff ? `Result: the object, ${changes ? 'changed' : 'unchanged'}` : 'Result'}>
                  {changes ? (
                    <DiffView lines={changes} />
                  ) : (
                    <CodeBlock language="yaml" text={detail.result} />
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

function Member({ detail: { diff = [], manifest } }: { detail: CallDetail }): ReactNode {
  const held = diff.map(({ text }) => text).join('\n')
  return (
    <div className="call-columns">
      {manifest && (
        <div className="stack">
          {manifest.changes.length > 0 && (
            <Part title="How it differs from the template">
              <ul className="manifest-changes">
                {manifest.changes.map(({ change, by }) => (
                  <li key={change}>
                    <code>{change}</code> <span className="caption">by {by}</span>
                  </li>
                ))}
              </ul>
            </Part>
          )}
          <Part title="The manifest in its Work">
            <CodeBlock language="yaml" text={manifest.text} />
          </Part>
        </div>
      )}
      {held && (
        <Part title={hasChanges(diff) ? 'The object it holds, changed at this step' : 'The object it holds'}>
          {hasChanges(diff) ? <DiffView lines={diff} /> : <CodeBlock language="yaml" text={held} />}
        </Part>
      )}
    </div>
  )
}

const sources = {
  customization: 'the customization',
  bundled: 'Karmada’s bundled script',
  'built-in': 'Karmada’s built-in rule',
  default: 'Karmada’s default',
  none: 'nothing',
}

function describe(
  { operation }: Address,
  { source, customization, step }: Partial<CallDetail>,
  isStory: boolean,
): string {
  if (!operation) return 'What Karmada sends to this member, and what the member holds.'
  const summary = documented[operation].guide.summary.replaceAll('`', '')
  if (!source) return summary
  const by = source === 'customization' && customization ? customization : sources[source]
  return `${summary} Answered by ${by}${isStory ? ` at step ${step}` : ''}.`
}

interface CallDialogProps {
  shown: Shown
  address: Address
  pasted: Draft[]
  onClose: () => void
}

export function CallDialog({ shown, address, pasted, onClose }: CallDialogProps): ReactNode {
  const { operation, cluster } = address
  const { value, stale, failure } = useEngine('fleet', 'detail', { shown, address })
  // The last answer may be about another arrow.
  const detail = stale ? undefined : value
  const title = `${operation ?? 'The object'}${cluster === undefined ? '' : ` in ${cluster}`}`
  const inEditor = useScriptActions(pasted)
  const testCase = detail?.testCase
  const isScripted = detail?.customization !== undefined
  // In a story, a call that no script answered is an input for writing one.
  const edited = useWorkspace('karmada', ({ draft }) => ('story' in shown ? draft.name : undefined))
  const act = testCase && inEditor(detail.customization ?? edited, testCase)
  const button = (label: string, action: () => void, variant?: 'primary'): ReactNode => (
    <Button
      variant={variant}
      onClick={act?.(() => {
        onClose()
        action()
      })}
    >
      {label}
    </Button>
  )
  const footer = act && (
    <>
      {button('Go to the script', () => showInScript(testCase.operation, detail.range))}
      {isScripted &&
        button('Step through', () =>
          debugCall(testCase.operation, testCase.samples, {
            origin: `the fleet’s call${cluster === undefined ? '' : ` in ${cluster}`}`,
          }),
        )}
      {button('Use as inputs', () => openSamples(testCase.operation, testCase.samples, 'the fleet’s call'))}
      {isScripted && button('Save as test case', () => keepCase(testCase), 'primary')}
    </>
  )
  return (
    <Dialog
      wide
      title={title}
      description={describe(address, detail ?? {}, 'story' in shown)}
      footer={footer}
      onClose={onClose}
    >
      {failure && <Callout kind="error">{failure}</Callout>}
      {detail && (operation ? <Call detail={detail} /> : <Member detail={detail} />)}
    </Dialog>
  )
}
