import type { DragEvent, ReactNode } from 'react'
import { Pane, Scrollable } from '../../controls/layout/pane.tsx'
import { Split } from '../../controls/layout/split.tsx'
import { Answered } from '../../controls/messages/answered.tsx'
import { EmptyState } from '../../controls/messages/empty-state.tsx'
import { readFiles } from '../../dialogs/read-files.ts'
import { CodeEditor } from '../../editor/code-editor.tsx'
import { notify, updateWithUndo } from '../../store/notices.ts'
import { getWorkspace, updateWorkspace, useWorkspace } from '../../store/workspaces.ts'
import { useInstalledReview } from '../analysis.ts'
import { ConflictReportView } from './conflict-report.tsx'
import './conflicts.css'

async function addDropped(event: DragEvent): Promise<void> {
  if (event.dataTransfer.files.length === 0) return
  event.preventDefault()
  const files = await readFiles([...event.dataTransfer.files])
  const { name, error } = files.find(({ error }) => error) ?? {}
  if (error) return notify({ topic: 'change', severity: 'error', message: `${name}: ${error.message}` })
  const texts = files.map(({ text }) => text.trimEnd())
  // A List is all that the control plane has, so what it lacks is gone.
  const isWhole = texts.some((text) =>
    /^(?:kind|\s*"kind"|\{.*"kind"): *"?(?:ResourceInterpreterCustomization)?List\b/m.test(text),
  )
  const installed = `${[!isWhole && getWorkspace('karmada').installed.trimEnd(), ...texts].filter(Boolean).join('\n---\n')}\n`
  const message = isWhole
    ? 'The dropped List replaced the installed customizations.'
    : 'Added the dropped files to the installed customizations.'
  updateWithUndo('karmada', { installed }, message)
}

export function ConflictsTab(): ReactNode {
  const installed = useWorkspace('karmada', (workspace) => workspace.installed)
  const answer = useInstalledReview()
  const count = answer.value?.count
  const editor = (
    <Pane title="Installed customizations" note={count ? `${count} read` : undefined}>
      <CodeEditor
        path="input/installed"
        language="yaml"
        label="Installed customizations"
        value={installed}
        onChange={(text) => updateWorkspace('karmada', { installed: text })}
        diagnostics={answer.stale ? undefined : answer.value?.diagnostics}
        placeholder={
          <EmptyState
            title="Paste or drop what the control plane already has."
            command="kubectl get resourceinterpretercustomizations -o yaml"
          />
        }
      />
    </Pane>
  )
  const report = (
    <Scrollable className="scroll">
      <Answered answer={answer}>
        {(review) => <ConflictReportView review={review} stale={answer.stale} />}
      </Answered>
    </Scrollable>
  )
  return (
    <div className="fill" onDropCapture={addDropped}>
      <Split
        direction="vertical"
        parts={[
          { id: 'installed', percent: 38, content: editor },
          { id: 'report', content: report },
        ]}
      />
    </div>
  )
}
