import { Pencil, Plus, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { MAX_STEPS } from '../../../fleet/control-plane/limits.ts'
import type { StoredFleet, StoryStep } from '../../../fleet/stored.ts'
import { stepsOf } from '../../../fleet/stories/stories.ts'
import type { StoryReport } from '../../../worker/engines/fleet.ts'
import { Button, IconButton } from '../../controls/button.tsx'
import { Mark } from '../../controls/messages/mark.tsx'
import { updateWithUndo } from '../../store/notices.ts'
import { updateWorkspace } from '../../store/workspaces.ts'
import { usePosition } from './position.ts'
import { StepDialog } from './step-dialog.tsx'
import { stepKinds, titleOf } from './step-kinds.ts'

interface TimelineProps {
  fleet: StoredFleet
  /** The chosen step. 0 is the template's creation. */
  step: number
  report: StoryReport
  stale: boolean
}

function captionOf(step: StoryStep | undefined): string {
  if (!step) return 'No member has a status yet.'
  const { takes, name } = stepKinds[step.kind]
  if (!takes) return `${name}.`
  return step.yaml === undefined ? `The ${takes} is generated from the samples.` : `The ${takes} is yours.`
}

export function Timeline({ fleet, step, report, stale }: TimelineProps): ReactNode {
  const [, move] = usePosition()
  const [isEditing, setEditing] = useState(false)
  const steps = stepsOf(fleet, report.first)
  const current = steps[step - 1]
  const withSteps = (story: StoryStep[]): { fleet: StoredFleet } => ({ fleet: { ...fleet, story } })
  const add = (): void => {
    updateWorkspace('karmada', withSteps(steps.toSpliced(step, 0, { kind: 'report', cluster: report.first })))
    move({ step: step + 1 })
    setEditing(true)
  }
  const remove = (): void => {
    updateWithUndo('karmada', withSteps(steps.toSpliced(step - 1, 1)), `Removed step ${step}.`)
    move({ step: step - 1 })
    setEditing(false)
  }
  const edit = (edited: StoryStep, undoable?: string): void => {
    const change = withSteps(steps.with(step - 1, edited))
    if (undoable) updateWithUndo('karmada', change, undoable)
    else updateWorkspace('karmada', change)
  }
  return (
    <div className="timeline">
      <div className="timeline-steps" role="radiogroup" aria-label="Steps">
        {['Created', ...steps.map(titleOf)].map((title, index) => (
          <label key={index}>
            <input
              type="radio"
              name="fleet-step"
              checked={index === step}
              onChange={() => move({ step: index })}
            />
            <span className="muted">{index}</span> {title}
            {report.stuck[index] && <Mark kind="error" label="stuck" />}
          </label>
        ))}
      </div>
      <div className="timeline-actions">
        <span className="caption">
          {report.origin} {captionOf(current)}
        </span>
        <IconButton
          icon={Pencil}
          label="Edit the step"
          disabled={!current}
          onClick={() => setEditing(true)}
        />
        <IconButton once icon={Trash2} label="Remove the step" disabled={!current} onClick={remove} />
        <Button once variant="quiet" icon={Plus} disabled={steps.length >= MAX_STEPS} onClick={add}>
          Add step
        </Button>
      </div>
      {isEditing && current && (
        <StepDialog
          number={step}
          step={current}
          clusters={report.clusters}
          outcome={stale ? undefined : report}
          onEdit={edit}
          onRemove={remove}
          onClose={() => setEditing(false)}
        />
      )}
    </div>
  )
}
