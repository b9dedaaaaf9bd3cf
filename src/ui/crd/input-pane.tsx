import type { ReactNode } from 'react'
import type { CrdInput } from '../../crd/submit.ts'
import { Button } from '../controls/button.tsx'
import { EmptyState } from '../controls/empty-state.tsx'
import { Pane } from '../controls/pane.tsx'
import { CodeEditor } from '../editor/code-editor.tsx'
import { readOnly } from '../store/environment.ts'
import { updateWithUndo } from '../store/notices.ts'
import { updateWorkspace, useWorkspace } from '../store/workspaces.ts'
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

/** The quickest way to an update is to store the object as it is and then edit it. */
function UpdateSwitch(): ReactNode {
  const { object, old } = useWorkspace('crd', (workspace) => workspace)
  if (old !== '') {
    const clear = (): void => updateWithUndo('crd', { old: '' }, 'Cleared the old object.')
    return (
      <Button variant="quiet" onClick={clear}>
        Clear
      </Button>
    )
  }
  return (
    <Button variant="quiet" disabled={object === ''} onClick={() => updateWorkspace('crd', { old: object })}>
      Start from the object
    </Button>
  )
}

export function InputPane({ input }: { input: CrdInput }): ReactNode {
  const text = useWorkspace('crd', (workspace) => workspace[input])
  const { value: review, stale } = useReview()
  const notes = { crd: undefined, object: review?.isUpdate ? 'update' : 'create', old: undefined }
  return (
    <Pane
      title={inputTitles[input]}
      note={notes[input]}
      actions={input === 'old' && !readOnly && <UpdateSwitch />}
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
