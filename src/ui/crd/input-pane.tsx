import type { ReactNode } from 'react'
import type { RequestKind } from '../../crd/send.ts'
import type { CrdInput } from '../../crd/submit.ts'
import { Button } from '../controls/button.tsx'
import { MaximiseButton } from '../controls/layout/area.tsx'
import { Pane } from '../controls/layout/pane.tsx'
import { EmptyState } from '../controls/messages/empty-state.tsx'
import { CodeEditor } from '../editor/code-editor.tsx'
import { readOnly } from '../store/environment.ts'
import { updateWithUndo } from '../store/notices.ts'
import { getWorkspace, updateWorkspace, useWorkspace } from '../store/workspaces.ts'
import { editorPath, inputTitles, useReview } from './state.ts'

/** The name goes into a shell command, so anything but a plain resource name gives way to a placeholder. */
const getCommand = (resource = ''): string =>
  `kubectl get ${/^[a-z\d][a-z\d.-]*$/.test(resource) ? resource : 'TYPE'} NAME -o yaml`

function Placeholder({ input, resource }: { input: CrdInput; resource?: string }): ReactNode {
  if (input === 'crd')
    return <EmptyState title="Paste a CustomResourceDefinition" command="kubectl get crd NAME -o yaml" />
  const title = input === 'object' ? 'Paste an object of this kind' : 'For an update, paste what is stored'
  return <EmptyState title={title} command={getCommand(resource)} />
}

const requestTitles: Record<RequestKind, string> = {
  create: 'Create',
  update: 'Update',
  status: 'Status update',
}

const usualRequest = (old: string): RequestKind => (old.trim() ? 'update' : 'create')

/** An update starts with the object stored as it is, so that the next edit is the change. */
function setRequest(request: RequestKind): void {
  const { object, old: written } = getWorkspace('crd')
  const old = request === 'create' || written.trim() ? written : object
  updateWorkspace('crd', { old, request: request === usualRequest(old) ? undefined : request })
}

function RequestChoice(): ReactNode {
  const request = useWorkspace('crd', (workspace) => workspace.request ?? usualRequest(workspace.old))
  return (
    <select
      className="field"
      aria-label="Request"
      disabled={readOnly}
      value={request}
      onChange={({ target }) => setRequest(target.value as RequestKind)}
    >
      {Object.entries(requestTitles).map(([kind, title]) => (
        <option key={kind} value={kind}>
          {title}
        </option>
      ))}
    </select>
  )
}

function ClearButton(): ReactNode {
  const clear = (): void => updateWithUndo('crd', { old: '', request: undefined }, 'Cleared the old object.')
  return (
    <Button variant="quiet" onClick={clear}>
      Clear
    </Button>
  )
}

export function InputPane({ input }: { input: CrdInput }): ReactNode {
  const text = useWorkspace('crd', (workspace) => workspace[input])
  const { value: review, stale } = useReview()
  const hasOld = input === 'old' && text !== ''
  const isUnused = useWorkspace('crd', ({ request }) => hasOld && request === 'create')
  return (
    <Pane
      title={inputTitles[input]}
      note={isUnused && 'not used by a create'}
      actions={
        <>
          {input === 'object' && <RequestChoice />}
          {hasOld && !readOnly && <ClearButton />}
          <MaximiseButton />
        </>
      }
    >
      <CodeEditor
        path={editorPath(input)}
        language="yaml"
        label={inputTitles[input]}
        value={text}
        onChange={(edited) => updateWorkspace('crd', { [input]: edited })}
        diagnostics={stale ? undefined : review?.findings.filter((finding) => finding.place === input)}
        placeholder={<Placeholder input={input} resource={review?.resource} />}
      />
    </Pane>
  )
}
