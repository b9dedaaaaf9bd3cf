import type { ReactNode } from 'react'
import type { FleetRequest } from '../../../fleet/fleet.ts'
import type { ClusterSummary } from '../../../fleet/report.ts'
import type { MemberState } from '../../../karmada/model.ts'
import { describeDiagnostic } from '../../../text/diagnostic.ts'
import { Button } from '../../controls/button.tsx'
import { Callout } from '../../controls/callout.tsx'
import { Dialog } from '../../controls/dialog.tsx'
import { Prose } from '../../controls/prose.tsx'
import { CodeEditor } from '../../editor/code-editor.tsx'
import { useEngine } from '../../store/answers.ts'
import { updateWithUndo } from '../../store/notices.ts'
import { editMember } from './use-fleet.ts'

const stateEffects: Record<MemberState, string> = {
  healthy: 'The scripts get it as it is written here.',
  'just-created': 'While the cluster is “Just created”, the scripts get it without its status.',
  'not-applied': 'While the cluster is “Not applied”, it is not used.',
  behind: 'While the cluster is behind, the scripts get it with its generation raised by one.',
}

interface LiveDialogProps {
  request: FleetRequest
  cluster: number
  summary?: ClusterSummary
  /** Whether `summary` is for an earlier text. */
  stale: boolean
  onClose: () => void
}

export function LiveDialog({ request, cluster, summary, stale, onClose }: LiveDialogProps): ReactNode {
  const member = request.members[cluster]
  const derived = useEngine('fleet', 'derivedLive', { request, cluster }, { background: true })
  if (!member) return null
  const text = member.live ?? (derived.stale ? undefined : derived.value)
  const problem = summary?.liveProblem
  const reset = (): void => {
    const members = request.members.with(cluster, { ...member, live: undefined })
    updateWithUndo('karmada', { members }, `The live object in ${member.name} follows the samples again.`)
  }
  const footer = (
    <>
      <Button disabled={member.live === undefined} onClick={reset}>
        Follow the samples again
      </Button>
      <Button variant="primary" onClick={onClose}>
        Done
      </Button>
    </>
  )
  return (
    <Dialog
      wide
      title={`Live object in ${member.name}`}
      description={`The object as this cluster holds it. ${stateEffects[member.state]}`}
      footer={footer}
      onClose={onClose}
    >
      <div className="framed dialog-editor">
        {text !== undefined && (
          <CodeEditor
            path={`fleet/live/${member.name}`}
            language="yaml"
            label={`Live object in ${member.name}`}
            value={text}
            onChange={(live) => editMember(cluster, { live })}
            diagnostics={stale ? undefined : problem ? [problem] : []}
          />
        )}
      </div>
      <div role="status">
        <Callout kind={problem ? 'error' : 'info'}>
          {problem ? (
            <Prose text={describeDiagnostic(problem)} />
          ) : (
            `${member.name} is now reported as ${summary?.standing}.`
          )}
        </Callout>
      </div>
    </Dialog>
  )
}
