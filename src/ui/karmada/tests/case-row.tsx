import { Pencil, StepForward, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { Verdict } from '../../../karmada/cases/run.ts'
import type { TestCase } from '../../../karmada/model.ts'
import { lineDiff } from '../../../text/line-diff.ts'
import { Button, IconButton } from '../../controls/button.tsx'
import { DiffView } from '../../controls/code/diff-view.tsx'
import { Callout } from '../../controls/messages/callout.tsx'
import { Mark, type MarkKind } from '../../controls/messages/mark.tsx'
import { Paragraph, Prose } from '../../controls/messages/prose.tsx'
import { WrappingField } from '../../controls/wrapping-field.tsx'
import { openSamples } from '../actions.ts'
import { debugCall } from '../debugger/store.ts'
import { acceptResult, deleteCase, editCase } from './case-actions.ts'
import { LineLink } from './line-link.tsx'

export interface CaseEntry {
  testCase: TestCase
  verdict?: Verdict
}

type CaseProps = CaseEntry & { stale: boolean }

const takeFocus = (element: HTMLElement | null): void => element?.focus()

function VerdictDetails({ testCase, verdict, stale }: CaseProps): ReactNode {
  if (verdict?.status === 'error') {
    return (
      <Callout kind={verdict.notRun ? 'unchecked' : 'error'}>
        <p className="verbatim">
          {verdict.failure ? <code>{verdict.message}</code> : <Prose text={verdict.message} />}
        </p>
        <Paragraph text={verdict.hint} />
        {verdict.line && (
          <LineLink operation={testCase.operation} line={verdict.line}>
            Go to line {verdict.line}
          </LineLink>
        )}
      </Callout>
    )
  }
  if (!verdict?.accepted) return null
  const { accepted } = verdict
  const diff = verdict.status === 'differs' && lineDiff(verdict.expected, verdict.actual)
  return (
    <>
      {verdict.status === 'differs' && verdict.note && <Paragraph text={verdict.note} />}
      {diff && (
        <div className="framed">
          <DiffView lines={diff} />
        </div>
      )}
      <div className="row">
        <Button once disabled={stale} onClick={() => acceptResult(testCase, accepted)}>
          Accept
        </Button>
        <span className="muted">
          {diff
            ? 'Lines with - are expected, lines with + are actual.'
            : 'It runs, but expects no result yet.'}
        </span>
      </div>
    </>
  )
}

function markOf(verdict: Verdict | undefined): { kind: MarkKind; label: string } {
  if (!verdict) return { kind: 'pending', label: 'not run yet' }
  if (verdict.status === 'error' && verdict.notRun) return { kind: 'unchecked', label: 'not run' }
  return verdict.status === 'passed' ? { kind: 'ok', label: 'passed' } : { kind: 'error', label: 'failed' }
}

export function CaseRow(props: CaseProps): ReactNode {
  const { testCase, verdict } = props
  const { name, description, operation, samples, expected, withoutFinding } = testCase
  const origin = `the case "${name}"`
  const [editing, setEditing] = useState(false)
  return (
    <li className="case" aria-label={name}>
      <div className="case-head">
        <Mark {...markOf(verdict)} />
        <WrappingField
          className="case-name"
          aria-label="Case name"
          placeholder="Unnamed case"
          title={description}
          value={name}
          onChange={(name) => editCase(testCase, { name })}
        />
        <Button variant="link" onClick={() => openSamples(operation, samples, origin)}>
          Open inputs
        </Button>
        <IconButton
          icon={StepForward}
          label="Step through"
          onClick={() => debugCall(operation, samples, { origin })}
        />
        <IconButton
          icon={Pencil}
          label="Edit expected value"
          aria-expanded={editing}
          onClick={() => setEditing(!editing)}
        />
        <IconButton icon={Trash2} label="Delete case" once onClick={() => deleteCase(testCase)} />
      </div>
      <div className="case-details stack">
        {withoutFinding && (
          <p className="muted">
            Passes only without the finding <code>{withoutFinding}</code>.
          </p>
        )}
        {editing && (
          <label className="stack">
            <span className="muted">
              Expected value. In an object, <code>"{'{{EXCLUDE}}'}"</code> ignores a field.
            </span>
            <textarea
              ref={takeFocus}
              className="field"
              rows={Math.min(expected.split('\n').length + 1, 16)}
              spellCheck={false}
              wrap="off"
              value={expected}
              onChange={(event) => editCase(testCase, { expected: event.target.value })}
            />
          </label>
        )}
        <VerdictDetails {...props} />
      </div>
    </li>
  )
}
