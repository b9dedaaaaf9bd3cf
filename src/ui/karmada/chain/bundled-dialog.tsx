import type { ReactNode } from 'react'
import type { ShownChain } from '../../../worker/engines/chain.ts'
import { Dialog } from '../../controls/layout/dialog.tsx'
import { Callout } from '../../controls/messages/callout.tsx'
import { EmptyState } from '../../controls/messages/empty-state.tsx'
import { CodeEditor } from '../../editor/code-editor.tsx'
import { updateWorkspace, useWorkspace } from '../../store/workspaces.ts'
import { useChain } from './use-chain.ts'

function Verdict(): ReactNode {
  const { links = {}, bundledFault } = useChain() ?? {}
  if (bundledFault) return <Callout kind="error">{bundledFault}</Callout>
  const lacking = Object.entries(links as ShownChain['links']).filter(([, link]) => link.lacking)
  if (lacking.length === 0) return <Callout kind="ok">These scripts answer where yours do not.</Callout>
  return (
    <Callout kind="warning">This has no {lacking.map(([name]) => name).join(', ')} for the kind.</Callout>
  )
}

export function BundledDialog({ onClose }: { onClose: () => void }): ReactNode {
  const bundled = useWorkspace('karmada', (workspace) => workspace.bundled ?? '')
  const url = useChain()?.bundledUrl
  return (
    <Dialog
      wide
      title="Karmada's bundled scripts"
      description="They answer each operation that you leave unset. They are never exported."
      onClose={onClose}
      done
    >
      {url && (
        <p>
          <a href={url} target="_blank" rel="noreferrer">
            Open the file in Karmada's repository
          </a>
          , copy it, and paste it here.
        </p>
      )}
      <div className="framed dialog-editor">
        <CodeEditor
          path="input/bundled"
          language="yaml"
          label="The bundled customization"
          value={bundled}
          onChange={(text) => updateWorkspace('karmada', { bundled: text || undefined })}
          placeholder={<EmptyState title="Paste customizations.yaml." />}
        />
      </div>
      {bundled !== '' && <Verdict />}
    </Dialog>
  )
}
