import type { ReactNode } from 'react'
import { describeDiagnostic } from '../../../text/diagnostic.ts'
import { Dialog } from '../../controls/layout/dialog.tsx'
import { Answered } from '../../controls/messages/answered.tsx'
import { Callout } from '../../controls/messages/callout.tsx'
import { EmptyState } from '../../controls/messages/empty-state.tsx'
import { CodeEditor } from '../../editor/code-editor.tsx'
import { useEngine } from '../../store/answers.ts'
import { closeDialog } from '../../store/dialogs.ts'
import { updateWorkspace, useWorkspace } from '../../store/workspaces.ts'

export function TargetCrdDialog(): ReactNode {
  const crd = useWorkspace('karmada', (workspace) => workspace.crd)
  const target = useWorkspace('karmada', ({ draft }) => draft.target)
  const answer = useEngine('inspect', 'describeCrd', { crd, target }, { background: true })
  const name = `${target.apiVersion} ${target.kind}`
  return (
    <Dialog
      wide
      title="The target's schema"
      description="With the target's CRD, completion knows every field, the probes know which are optional, and you see what the API server would prune or refuse."
      onClose={closeDialog}
      done
    >
      <div className="framed dialog-editor">
        <CodeEditor
          path="input/crd"
          language="yaml"
          label="The target's CRD"
          value={crd}
          onChange={(text) => updateWorkspace('karmada', { crd: text })}
          diagnostics={answer.stale ? undefined : answer.value?.diagnostics}
          placeholder={
            <EmptyState title="Paste the CustomResourceDefinition." command="kubectl get crd NAME -o yaml" />
          }
        />
      </div>
      {crd !== '' && (
        <Answered answer={answer}>
          {({ diagnostics, defined, definesTarget }) => {
            const error = diagnostics.find(({ severity }) => severity === 'error')
            if (error) return <Callout kind="error">{describeDiagnostic(error)}</Callout>
            if (definesTarget) return <Callout kind="ok">This is the schema of {name}.</Callout>
            const others = defined.map(({ apiVersion, kind }) => `${apiVersion} ${kind}`).join(', ')
            return (
              <Callout kind="warning">
                This has no schema for {name}, and is not used. {others && `It defines ${others}.`}
              </Callout>
            )
          }}
        </Answered>
      )}
    </Dialog>
  )
}
