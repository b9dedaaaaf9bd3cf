import type { ReactNode } from 'react'
import type { SceneReport } from '../../../fleet/picture/timeline.ts'
import { type StoryStep, storyStepKinds } from '../../../fleet/stored.ts'
import { Button } from '../../controls/button.tsx'
import { Dialog } from '../../controls/layout/dialog.tsx'
import { Callout } from '../../controls/messages/callout.tsx'
import { CodeEditor } from '../../editor/code-editor.tsx'
import { stepKinds } from './step-kinds.ts'

const hints = {
  status: 'Paste a real status, or the member’s whole object.',
  patch: 'It is a JSON merge patch, in which null removes a field.',
}

interface StepDialogProps {
  number: number
  step: StoryStep
  clusters: string[]
  /** Absent while the step is being played. */
  outcome?: SceneReport
  /** With a message, the edit can be undone. */
  onEdit: (step: StoryStep, undoable?: string) => void
  onRemove: () => void
  onClose: () => void
}

export function StepDialog({
  number,
  step,
  clusters,
  outcome,
  onEdit,
  onRemove,
  onClose,
}: StepDialogProps): ReactNode {
  const { kind, cluster, yaml } = step
  const { verbs, takes } = stepKinds[kind]
  const trouble = outcome?.refused ?? outcome?.causes[0]?.message
  // What was typed for one kind of step means something else in another.
  const changeKind = (other: StoryStep['kind']): void =>
    onEdit(
      { kind: other, cluster: stepKinds[other].verbs ? cluster : undefined },
      yaml === undefined ? undefined : `Removed the ${takes} of step ${number}.`,
    )
  const footer = (
    <>
      <Button onClick={onRemove}>Remove the step</Button>
      {takes && (
        <Button
          disabled={yaml === undefined}
          onClick={() => onEdit({ kind, cluster }, `The ${takes} of step ${number} is generated again.`)}
        >
          Generate again
        </Button>
      )}
    </>
  )
  return (
    <Dialog
      title={`Step ${number}`}
      description="What happens next. The control plane then settles."
      footer={footer}
      done
      onClose={onClose}
    >
      <div className="row">
        <select
          className="field"
          aria-label="What happens"
          value={kind}
          onChange={({ target }) => changeKind(target.value as StoryStep['kind'])}
        >
          {storyStepKinds.map((each) => (
            <option key={each} value={each}>
              {stepKinds[each].name}
            </option>
          ))}
        </select>
        {verbs && (
          <select
            className="field"
            aria-label="Cluster"
            value={cluster ?? ''}
            onChange={({ target }) => onEdit({ ...step, cluster: target.value || undefined })}
          >
            <option value="">Every cluster</option>
            {[...new Set([...clusters, ...(cluster ? [cluster] : [])])].map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
      </div>
      {takes && (
        <>
          <p className="muted">
            {yaml === undefined && `This ${takes} is generated. `}
            {hints[takes]}
          </p>
          <div className="framed dialog-editor">
            <CodeEditor
              path="fleet/step"
              history={`${number} ${kind}`}
              language="yaml"
              label={`The ${takes} of step ${number}`}
              value={yaml ?? outcome?.generated ?? ''}
              onChange={(typed) => onEdit({ ...step, yaml: typed })}
            />
          </div>
        </>
      )}
      <div role="status" className="fleet-step-status">
        {trouble && <Callout kind="warning" text={trouble} />}
      </div>
    </Dialog>
  )
}
