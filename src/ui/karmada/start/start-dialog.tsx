import { dequal } from 'dequal'
import type { ReactNode } from 'react'
import { create } from 'zustand'
import type { Choices } from '../../../scaffold/decisions.ts'
import type { Preview, PreviewRequest } from '../../../worker/engines/scaffold.ts'
import { blankWorkspaces } from '../../../workspace/workspace.ts'
import { Button } from '../../controls/button.tsx'
import { Dialog } from '../../controls/layout/dialog.tsx'
import { Announcement, Answered } from '../../controls/messages/answered.tsx'
import { Callout } from '../../controls/messages/callout.tsx'
import { Command } from '../../controls/messages/empty-state.tsx'
import { useEngine } from '../../store/answers.ts'
import { closeDialog } from '../../store/dialogs.ts'
import { openWithUndo } from '../../store/opening.ts'
import { Found, firstOperation, summaryOf } from './found.tsx'
import './start.css'

/** Outlives the dialog, so that closing it by accident loses nothing. */
const usePasted = create<PreviewRequest & Record<'object' | 'crd', string>>(() => ({ object: '', crd: '' }))

const inputs = [
  {
    key: 'object',
    title: 'An object',
    hint: 'or several, healthy and not, with their status',
    command: 'kubectl get KIND NAME -o yaml',
  },
  {
    key: 'crd',
    title: 'Its CRD',
    hint: 'for the fields that the object leaves out',
    command: 'kubectl get crd NAME -o yaml',
  },
] as const

function open(preview: Preview): void {
  const { draft, samples, cases, crd } = preview
  const blank = blankWorkspaces.karmada
  closeDialog()
  // The texts live on in the new workspace, and the next resource should not meet them.
  usePasted.setState(usePasted.getInitialState())
  openWithUndo(
    { ...blank, draft, samples, cases, crd, operation: firstOperation(preview) },
    `Started ${draft.name}. Check each line marked “Guess”, then try the Fleet tab.`,
  )
}

function choicesFor({ draft }: Preview): Choices {
  const { choices = {}, choicesFor: target } = usePasted.getState()
  return dequal(target, draft.target) ? choices : {}
}

const choose = (preview: Preview, more: Choices): void =>
  usePasted.setState({ choices: { ...choicesFor(preview), ...more }, choicesFor: preview.draft.target })

export function StartDialog(): ReactNode {
  const pasted = usePasted()
  const isBlank = !pasted.object.trim() && !pasted.crd.trim()
  const answer = useEngine('scaffold', 'preview', isBlank ? undefined : pasted, { background: true })
  const scaffold = !answer.stale && answer.value && 'draft' in answer.value ? answer.value : undefined
  const footer = (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button
        variant="primary"
        disabled={!scaffold || !!scaffold.question}
        onClick={() => scaffold && open(scaffold)}
      >
        Create customization
      </Button>
    </>
  )
  return (
    <Dialog
      wide
      title="Start from my resource"
      description="Paste objects of one kind, its CRD or both, then correct the guesses. Rulepad writes the scripts, samples and test cases. Nothing leaves this page."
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
              rows={isBlank ? 8 : 4}
              wrap="off"
              spellCheck={false}
              placeholder="YAML or JSON"
              value={pasted[key]}
              onChange={({ target }) => usePasted.setState({ [key]: target.value })}
            />
            {isBlank && <Command text={command} />}
          </div>
        ))}
      </div>
      {!isBlank && (
        <Answered answer={answer}>
          {(result) =>
            'error' in result ? (
              <div role="alert">
                <Callout kind="error" text={result.error} />
              </div>
            ) : (
              <Found
                preview={result}
                choices={choicesFor(result)}
                onChoose={(more) => choose(result, more)}
              />
            )
          }
        </Answered>
      )}
      <Announcement text={scaffold ? (scaffold.question ?? summaryOf(scaffold)) : ''} />
    </Dialog>
  )
}
