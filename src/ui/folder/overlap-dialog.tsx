import { type ReactNode, useMemo, useState } from 'react'
import { merge, type Side } from '../../views/folder/merge.ts'
import type { KarmadaWorkspace } from '../../workspace/workspace.ts'
import { Button } from '../controls/button.tsx'
import { CodeBlock } from '../controls/code/code-block.tsx'
import { Dialog } from '../controls/layout/dialog.tsx'
import { answer } from './editing.ts'
import { type Editing, useFolder } from './state.ts'

const sides = [
  { side: 'mine', heading: 'Your edit', label: 'Keep mine' },
  { side: 'disk', heading: 'On disk', label: "Keep the file's" },
] as const

/** Asks about one overlap after another. Nothing changes until the last is answered. */
export function OverlapDialog({ editing, disk }: { editing: Editing; disk: KarmadaWorkspace }): ReactNode {
  const { tie, workspace } = editing
  const { overlaps } = useMemo(() => merge({ base: tie.base, mine: workspace, disk }), [tie, workspace, disk])
  // Answers about an earlier version on disk do not count.
  const [given, setGiven] = useState({ overlaps, choices: [] as Side[] })
  const choices = given.overlaps === overlaps ? given.choices : []
  const overlap = overlaps[choices.length]
  if (!overlap) return null
  function choose(side: Side): void {
    if (choices.length + 1 === overlaps.length) void answer([...choices, side])
    else setGiven({ overlaps, choices: [...choices, side] })
  }
  const count = overlaps.length > 1 ? ` (${choices.length + 1} of ${overlaps.length})` : ''
  return (
    <Dialog
      wide
      title={`${overlap.title} changed on both sides${count}`}
      description="Choose which lines stay. All other changes are merged, and the version that you do not choose is kept under Saved."
      onClose={() => useFolder.setState({ question: undefined })}
    >
      <div className="overlap">
        {sides.map(({ side, heading, label }) => (
          <section key={side} className="stack" aria-label={heading}>
            <strong>{heading}</strong>
            <div className="framed">
              {overlap[side] ? (
                <CodeBlock text={overlap[side]} language={overlap.language} />
              ) : (
                <p className="muted">Deleted</p>
              )}
            </div>
            <Button once onClick={() => choose(side)}>
              {label}
            </Button>
          </section>
        ))}
      </div>
    </Dialog>
  )
}
