import type { ReactNode } from 'react'
import { Button } from '../../controls/button.tsx'
import { useWorkspace } from '../../store/workspaces.ts'
import { IncidentView } from './incident-view.tsx'
import { usePosition } from './position.ts'
import { StoryView } from './story-view.tsx'
import './fleet.css'
import './diagram.css'

const modes = { story: 'Story', incident: 'Incident' } as const

export function FleetTab(): ReactNode {
  const hasIncident = useWorkspace('karmada', ({ incident }) => Boolean(incident?.trim()))
  const [{ mode = hasIncident ? 'incident' : 'story' }, move] = usePosition()
  const modeSwitch = (
    <fieldset className="fleet-modes" aria-label="What the fleet runs">
      {(['story', 'incident'] as const).map((each) => (
        <Button key={each} variant="quiet" aria-pressed={each === mode} onClick={() => move({ mode: each })}>
          {modes[each]}
        </Button>
      ))}
    </fieldset>
  )
  return (
    <div className="fleet">
      {modeSwitch}
      {mode === 'story' ? <StoryView /> : <IncidentView />}
    </div>
  )
}
