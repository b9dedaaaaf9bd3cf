import type { ReactNode } from 'react'
import { create } from 'zustand'
import { operationNames } from '../../../karmada/operations.ts'
import type { Scaffold } from '../../../scaffold/scaffold.ts'
import { blankWorkspaces } from '../../../workspace/workspace.ts'
import { Announcement, Answered } from '../../controls/answered.tsx'
import { Button } from '../../controls/button.tsx'
import { Callout } from '../../controls/callout.tsx'
import { Dialog } from '../../controls/dialog.tsx'
import { Command } from '../../controls/empty-state.tsx'
import { Mark } from '../../controls/mark.tsx'
import { Prose } from '../../controls/prose.tsx'
import { useEngine } from '../../store/answers.ts'
import { closeDialog } from '../../store/dialogs.ts'
import { openWithUndo } from '../../store/opening.ts'
import './start.css'

/** Outlives the dialog, so that closing it by accident loses nothing. */
const usePasted = create(() => ({ object: '', crd: '' }))

const inputs = [
  {
    key: 'object',
    title: 'An object',
    hint: 'ideally a healthy one, with its status',
    command: 'kubectl get KIND NAME -o yaml',
  },
  {
    key: 'crd',
    title: 'Its CRD',
    hint: 'for the fields that the object leaves out',
    command: 'kubectl get crd NAME -o yaml',
  },
] as const

function summaryOf({ draft: { target, scripts }, cases }: Scaffold): string {
  const written = Object.keys(scripts).length
  return `${target.kind}: ${written} of ${operationNames.length} operations written, with ${cases.length} test ${cases.length === 1 ? 'case' : 'cases'}`
}

function Found({ scaffold }: { scaffold: Scaffold }): ReactNode {
  const { draft, notes, remarks } = scaffold
  const writtenFirst = operationNames.toSorted(
    (a, b) => Number(!draft.scripts[a]) - Number(!draft.scripts[b]),
  )
  return (
    <section className="stack" aria-label="What was found">
      <h3>{summaryOf(scaffold)}</h3>
      {remarks.map((remark) => (
        <Callout key={remark} kind="info">
          {remark}
        </Callout>
      ))}
      <dl className="start-found">
        {writtenFirst.map((operation) => (
          <div key={operation} className={draft.scripts[operation] ? undefined : 'muted'}>
            <dt>
              {draft.scripts[operation] ? (
                <Mark kind="ok" label="written" />
              ) : (
                <Mark kind="unset" label="unset" />
              )}
              {operation}
            </dt>
            <dd>
              <Prose text={notes[operation]} />
            </dd>
          </div>
        ))}
      </dl>
    </section>
  )
}

function open({ draft, samples, cases, crd = '' }: Scaffold): void {
  const operation = draft.scripts.InterpretHealth
    ? 'InterpretHealth'
    : operationNames.find((name) => draft.scripts[name])
  const blank = blankWorkspaces.karmada
  closeDialog()
  // The texts live on in the new workspace, and the next resource should not meet them.
  usePasted.setState(usePasted.getInitialState())
  openWithUndo(
    { ...blank, draft, samples, cases, crd, operation: operation ?? blank.operation },
    `Started ${draft.name}. Check each line marked “Guess”, then try the Fleet tab.`,
  )
}

export function StartDialog(): ReactNode {
  const pasted = usePasted()
  const isBlank = !pasted.object.trim() && !pasted.crd.trim()
  const answer = useEngine('scaffold', 'scaffoldResource', isBlank ? undefined : pasted, { background: true })
  const scaffold = !answer.stale && answer.value && 'draft' in answer.value ? answer.value : undefined
  const footer = (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button variant="primary" disabled={!scaffold} onClick={() => scaffold && open(scaffold)}>
        Create customization
      </Button>
    </>
  )
  return (
    <Dialog
      wide
      title="Start from my resource"
      description="Paste an object, its CRD or both. Rulepad writes the scripts, sample inputs and test cases. Nothing leaves this page."
      footer={footer}
      onClose={closeDialog}
    >
      <div className="start-inputs">
        {inputs.map(({ key, title, hint, command }) => (
          <div key={key}>
            <label htmlFor={`start-${key}`}>
              <strong>{title}</strong> <span className="muted">{hint}</span>
            </label>
            <textarea
              id={`start-${key}`}
              className="field"
              rows={8}
              wrap="off"
              spellCheck={false}
              placeholder="YAML or JSON"
              value={pasted[key]}
              onChange={({ target }) => usePasted.setState({ [key]: target.value })}
            />
            <Command text={command} />
          </div>
        ))}
      </div>
      {!isBlank && (
        <Answered answer={answer}>
          {(result) =>
            'error' in result ? (
              <div role="alert">
                <Callout kind="error">
                  <Prose text={result.error} />
                </Callout>
              </div>
            ) : (
              <Found scaffold={result} />
            )
          }
        </Answered>
      )}
      <Announcement text={scaffold ? summaryOf(scaffold) : ''} />
    </Dialog>
  )
}
