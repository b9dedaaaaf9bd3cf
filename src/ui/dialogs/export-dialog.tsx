import { Download } from 'lucide-react'
import type { ReactNode } from 'react'
import { call } from '../../worker/call.ts'
import type { Settled } from '../../worker/protocol.ts'
import { titleOf, type Workspace } from '../../workspace/workspace.ts'
import { Button } from '../controls/button.tsx'
import { CodeBlock } from '../controls/code/code-block.tsx'
import { CopyButton } from '../controls/copy-button.tsx'
import { download } from '../controls/download.ts'
import { Dialog } from '../controls/layout/dialog.tsx'
import { Scrollable } from '../controls/layout/pane.tsx'
import { Answered } from '../controls/messages/answered.tsx'
import { useEngine } from '../store/answers.ts'
import { closeDialog } from '../store/dialogs.ts'
import { notify } from '../store/notices.ts'
import { useCurrentWorkspace } from '../store/workspaces.ts'
import { ExportChecks, Refusals } from './export-checks.tsx'
import './dialogs.css'

function Preview({ yaml }: { yaml: string }): ReactNode {
  return (
    <Scrollable className="framed export-preview" aria-label="Exported YAML">
      <CodeBlock language="yaml" text={yaml} />
    </Scrollable>
  )
}

function YamlButtons({ name, yaml }: { name: string; yaml: string | undefined }): ReactNode {
  return (
    <>
      <CopyButton text={yaml ?? ''} disabled={yaml === undefined} />
      <Button
        variant="primary"
        icon={Download}
        disabled={yaml === undefined}
        onClick={() => download(`${name}.yaml`, yaml ?? '')}
      >
        Download
      </Button>
    </>
  )
}

function downloadReply(name: string, reply: Settled<string | Uint8Array>): void {
  if (reply.status === 'done') download(name, reply.value as BlobPart)
  else notify({ topic: 'change', severity: 'error', message: reply.message })
}

function ExportCustomization({
  workspace,
}: {
  workspace: Extract<Workspace, { view: 'karmada' }>
}): ReactNode {
  const { draft, cases, crd, installed } = workspace
  const name = titleOf(workspace)
  const answer = useEngine('customization', 'exportYaml', { draft, installed })
  const zip = async (): Promise<void> =>
    downloadReply(`${name}.zip`, await call('customization', 'exportZip', { draft, cases, crd }))
  const lua = async (): Promise<void> =>
    downloadReply(`${name}.lua`, await call('customization', 'exportEditFile', draft))
  return (
    <Dialog
      wide
      title="Export"
      description="The finished ResourceInterpreterCustomization, for kubectl apply."
      onClose={closeDialog}
      footer={
        <>
          <Button onClick={zip} title="Laid out as Karmada's repository wants it, with the test cases">
            Zip with tests
          </Button>
          <Button onClick={lua} title="The single file of karmadactl interpret --edit">
            Lua file
          </Button>
          <span className="fill" />
          <YamlButtons name={name} yaml={answer.stale ? undefined : answer.value?.yaml} />
        </>
      }
    >
      <Answered answer={answer}>
        {({ yaml, refusals }) => (
          <div className="stack">
            <Refusals refusals={refusals} />
            <ExportChecks workspace={workspace} said={refusals} />
            <Preview yaml={yaml} />
          </div>
        )}
      </Answered>
    </Dialog>
  )
}

export function ExportDialog(): ReactNode {
  const workspace = useCurrentWorkspace()
  if (workspace.view === 'karmada') return <ExportCustomization workspace={workspace} />
  const [what, yaml] = workspace.view === 'crd' ? ['CRD', workspace.crd] : ['resources', workspace.resources]
  return (
    <Dialog
      wide
      title="Export"
      description={`The ${what}, with your edits.`}
      onClose={closeDialog}
      footer={<YamlButtons name={titleOf(workspace)} yaml={yaml} />}
    >
      <ExportChecks workspace={workspace} />
      <Preview yaml={yaml} />
    </Dialog>
  )
}
