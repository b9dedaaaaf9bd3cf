import { Download } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import type { Shared } from '../../views/share/share.ts'
import { serializeWorkspace } from '../../workspace/format.ts'
import { titleOf } from '../../workspace/workspace.ts'
import { Button } from '../controls/button.tsx'
import { CopyButton, copyText } from '../controls/copy-button.tsx'
import { download } from '../controls/download.ts'
import { Dialog } from '../controls/layout/dialog.tsx'
import { ManualLink } from '../controls/manual-link.tsx'
import { Callout } from '../controls/messages/callout.tsx'
import { useEngine } from '../store/answers.ts'
import { closeDialog } from '../store/dialogs.ts'
import { siteUrl } from '../store/environment.ts'
import { useCurrentWorkspace } from '../store/workspaces.ts'
import { useLink } from './use-link.ts'
import './dialogs.css'

/** GitHub takes 65,536 characters in a comment, and chat tools take far fewer. */
const LONG_LINK = 30_000

const kilobytes = (size: number): string => `${(size / 1000).toFixed(1)} kB`

interface PartListProps {
  parts: Shared['parts']
  leftOut: string[]
  onChange: (leftOut: string[]) => void
}

function PartList({ parts, leftOut, onChange }: PartListProps): ReactNode {
  const toggle = (label: string): void =>
    onChange(leftOut.includes(label) ? leftOut.filter((each) => each !== label) : [...leftOut, label])
  return (
    <fieldset className="share-parts">
      <legend>Include</legend>
      {parts.map(({ label, size }) => (
        <label key={label}>
          <input type="checkbox" checked={!leftOut.includes(label)} onChange={() => toggle(label)} />
          {label}
          <span className="muted">{kilobytes(size)}</span>
        </label>
      ))}
    </fieldset>
  )
}

export function ShareDialog(): ReactNode {
  const [leftOut, setLeftOut] = useState<string[]>([])
  const request = { workspace: useCurrentWorkspace(), leftOut }
  const shared = useEngine('report', 'share', request, { urgent: true })
  const markdown = useEngine('report', 'toMarkdown', request)
  const parts = shared.value?.parts ?? []
  const workspace = shared.stale ? undefined : shared.value?.workspace
  const { fragment = '', error = shared.failure } = useLink(workspace)
  const url = fragment && siteUrl + fragment
  const [copied, setCopied] = useState<string>()
  useEffect(() => void (url && copyText(url).then((done) => done && setCopied(url))), [url])
  const included = parts.filter(({ label }) => !leftOut.includes(label))
  const secrets = included.filter(({ holdsSecret }) => holdsSecret)
  const frame = `<iframe src="${siteUrl}?embed${fragment}" title="Rulepad" width="100%" height="480" style="border: 1px solid #8884" loading="lazy" allow="clipboard-write"></iframe>`

  return (
    <Dialog
      title="Share"
      description="The link itself holds the workspace, so no server stores it. Anyone with the link can read everything in it."
      onClose={closeDialog}
      footer={
        <>
          <CopyButton
            text={`${markdown.value}[Open in Rulepad](<${url}>)\n`}
            disabled={!url || markdown.stale || !markdown.value}
          >
            Markdown for an issue
          </CopyButton>
          <CopyButton text={frame} disabled={!url}>
            Embed code
          </CopyButton>
          <Button
            icon={Download}
            disabled={!workspace}
            onClick={() =>
              workspace && download(`${titleOf(workspace)}.rulepad.json`, serializeWorkspace(workspace))
            }
          >
            Workspace file
          </Button>
        </>
      }
    >
      <div className="share-link">
        <input
          className="field"
          aria-label="Link"
          readOnly
          value={url}
          onFocus={({ target }) => target.select()}
        />
        <CopyButton variant="primary" text={url} disabled={!url}>
          Copy link
        </CopyButton>
        <p className="muted" role="status">
          {url &&
            `${url.length.toLocaleString('en')} characters${copied === url ? ', copied to the clipboard' : ''}`}
        </p>
      </div>
      {error && <Callout kind="error">{error}</Callout>}
      {secrets.length > 0 && (
        <Callout kind="warning">
          <strong>This link holds a Secret</strong>, in: {secrets.map(({ label }) => label).join(', ')}. Leave
          that part out, or replace its values, before you send the link.
        </Callout>
      )}
      {included.map(
        ({ label, caution }) =>
          caution && (
            <Callout key={label} kind="warning">
              “{label}” {caution}.
            </Callout>
          ),
      )}
      {url.length > LONG_LINK && (
        <Callout kind="warning">
          Chat tools and issue trackers may cut a link this long. Leave out a bulky part, or send the
          workspace file.
        </Callout>
      )}
      {parts.length > 0 && <PartList parts={parts} leftOut={leftOut} onChange={setLeftOut} />}
      <p className="muted">
        For a documentation site, see <ManualLink to="embedding.html">embedding</ManualLink>.
      </p>
    </Dialog>
  )
}
