import type { DragEvent, ReactNode } from 'react'
import { Answered } from '../../controls/answered.tsx'
import { EmptyState } from '../../controls/empty-state.tsx'
import { Pane } from '../../controls/pane.tsx'
import { Split } from '../../controls/split.tsx'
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
  const read = await readFiles([...event.dataTransfer.files])
  if ('error' in read) return notify({ topic: 'change', severity: 'error', message: read.error })
  const texts = [getWorkspace('karmada').installed, ...read.files.map(({ text }) => text)]
  const installed = texts.filter(Boolean).join('\n---\n')
  updateWithUndo('karmada', { installed }, 'Added the dropped files to the installed customizations.')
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
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <div className="scroll" tabIndex={0}>
      <Answered answer={answer}>{(review) => <ConflictReportView review={review} />}</Answered>
    </div>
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
