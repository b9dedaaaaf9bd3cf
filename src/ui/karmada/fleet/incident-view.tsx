import { FolderOpen, Trash2 } from 'lucide-react'
import { type DragEvent, type ReactNode, useState } from 'react'
import { sizeRefusal } from '../../../kube/limits.ts'
import { describeDiagnostic } from '../../../text/diagnostic.ts'
import type { IncidentReport, IncidentRequest } from '../../../worker/engines/fleet.ts'
import { Button, IconButton } from '../../controls/button.tsx'
import { Announcement, Answered } from '../../controls/messages/answered.tsx'
import { Callout } from '../../controls/messages/callout.tsx'
import { Command, EmptyState } from '../../controls/messages/empty-state.tsx'
import { NotChecked } from '../../controls/messages/not-checked.tsx'
import { chooseFiles, readFiles } from '../../dialogs/read-files.ts'
import { CodeEditor } from '../../editor/code-editor.tsx'
import { useEngine } from '../../store/answers.ts'
import { notify, updateWithUndo } from '../../store/notices.ts'
import { getWorkspace, updateWorkspace } from '../../store/workspaces.ts'
import { useKarmada } from '../analysis.ts'
import { Causes } from './causes.tsx'
import { Diagram } from './diagram.tsx'
import { usePosition } from './position.ts'

/** Files add to what is there, so that they can come one cluster at a time. */
async function addFiles(chosen: File[]): Promise<void> {
  const files = await readFiles(chosen)
  // Notes that lie beside the objects, as in a ticket's attachments, are not among them.
  const texts = files.flatMap(({ text }) => (/\bkind"?:/.test(text) ? text.trimEnd() : []))
  const incident = `${[getWorkspace('karmada').incident?.trimEnd(), ...texts].filter(Boolean).join('\n---\n')}\n`
  const unread = files.find(({ error }) => error)
  const refusal =
    sizeRefusal(incident)?.message ?? (texts.length === 0 ? 'No file holds a Kubernetes object.' : undefined)
  const message = unread ? `${unread.name}: ${unread.error?.message}` : refusal
  if (message) notify({ topic: 'file', severity: 'error', message })
  if (!refusal) updateWorkspace('karmada', { incident })
}

function Instructions(): ReactNode {
  return (
    <EmptyState title="Replay an incident from the real objects">
      <p>Paste or drop what these print, in any order, whole or in part. Nothing leaves this browser.</p>
      <p>On the Karmada API server:</p>
      <Command text="kubectl get KIND NAME -n NAMESPACE -o yaml" />
      <Command text="kubectl get resourcebinding NAME-KIND -n NAMESPACE -o yaml" />
      <Command text="kubectl get works -A -o yaml" />
      <Command text="kubectl get resourceinterpretercustomizations -o yaml" />
      <Command text="kubectl get pp,cpp,op,cop,clusters -A -o yaml" />
      <p>On each member:</p>
      <Command text="kubectl --context MEMBER get KIND NAME -n NAMESPACE -o yaml" />
    </EmptyState>
  )
}

function Replayed({ report, request }: { report: IncidentReport; request: IncidentRequest }): ReactNode {
  const { explanations, customizations, errors, verdict } = report
  const [chosen, choose] = useState(0)
  const index = chosen < explanations.length ? chosen : 0
  const explanation = explanations[index]
  const { causes = [], mended = [], notes = [], notChecked = [] } = explanation ?? {}
  const headline = explanation
    ? `${verdict.headline}.`
    : 'There is no template, binding, Work or member object here yet.'
  return (
    <div className="fleet-body">
      {explanations.length > 1 && (
        <select
          className="field"
          aria-label="Template"
          value={index}
          onChange={({ target }) => choose(Number(target.value))}
        >
          {explanations.map(({ template }, at) => (
            <option key={at} value={at}>
              {template}
            </option>
          ))}
        </select>
      )}
      <section className="fleet-messages" aria-label="Causes">
        {errors[0] && (
          <Callout
            kind="error"
            text={`A part cannot be read, and was left out: ${describeDiagnostic(errors[0])}`}
          />
        )}
        {mended.map((failure) => (
          <Callout
            key={failure}
            kind="ok"
            text={`With the script in the editor, this failure is gone: ${failure}`}
          />
        ))}
        <Causes causes={causes} pasted={customizations} />
        {verdict.errors === 0 && mended.length === 0 && (
          <Callout kind={explanation ? verdict.tone : 'info'} text={headline} />
        )}
        {notes.map((note) => (
          <Callout key={note} kind="info" text={note} />
        ))}
        <NotChecked notChecked={[...notChecked, ...report.notChecked]} />
      </section>
      {explanation && (
        <Diagram picture={explanation.picture} shown={{ incident: request, index }} pasted={customizations} />
      )}
      <Announcement text={causes[0]?.message ?? mended[0] ?? headline} />
    </div>
  )
}

export function IncidentView(): ReactNode {
  const { incident: text = '', draft: edited, bundled, release } = useKarmada()
  const [, move] = usePosition()
  const request = text.trim() ? { text, edited, bundled, release } : undefined
  const answer = useEngine('fleet', 'incident', request)
  const drop = (event: DragEvent): void => {
    if (!event.dataTransfer.types.includes('Files')) return
    event.preventDefault()
    void addFiles([...event.dataTransfer.files])
  }
  // An emptied text must not send the tab back to the story.
  const stay = (): void => move({ mode: 'incident' })
  const clear = (): void => {
    stay()
    updateWithUndo('karmada', { incident: undefined }, 'Cleared the incident.')
  }
  return (
    <div className="fleet-incident" onDropCapture={drop}>
      <div className="fleet-toolbar">
        <Button icon={FolderOpen} onClick={() => chooseFiles('multiple', addFiles)}>
          Add files
        </Button>
        <IconButton icon={Trash2} label="Clear the incident" disabled={!text} onClick={clear} />
      </div>
      <div className="framed fleet-objects">
        <CodeEditor
          path="fleet/incident"
          language="yaml"
          label="Objects of the incident"
          placeholder={<p className="fleet-placeholder">Paste here, or drop files.</p>}
          value={text}
          onChange={(incident) => {
            stay()
            updateWorkspace('karmada', { incident })
          }}
          diagnostics={request ? (answer.stale ? undefined : answer.value?.errors) : []}
        />
      </div>
      {request ? (
        <Answered answer={answer} slow>
          {(report) => <Replayed report={report} request={request} />}
        </Answered>
      ) : (
        <Instructions />
      )}
    </div>
  )
}
