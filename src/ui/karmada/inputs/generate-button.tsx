import type { ReactNode } from 'react'
import type { Operation } from '../../../karmada/operations.ts'
import { call } from '../../../worker/call.ts'
import { samplesFor } from '../../../workspace/workspace.ts'
import { Button } from '../../controls/button.tsx'
import { readOnly } from '../../store/environment.ts'
import { notify } from '../../store/notices.ts'
import { getWorkspace } from '../../store/workspaces.ts'
import { editDraft, editSamples } from '../actions.ts'

const exampleTarget = { apiVersion: 'example.io/v1', kind: 'Example' }

/** Fills only the inputs that are blank, so it replaces nothing. */
async function generateSamples(operation: Operation): Promise<void> {
  const { apiVersion, kind } = getWorkspace('karmada').draft.target
  editDraft({
    target: { apiVersion: apiVersion || exampleTarget.apiVersion, kind: kind || exampleTarget.kind },
  })
  const asked = getWorkspace('karmada')
  const reply = await call('inspect', 'suggestSamples', asked, { background: true, urgent: true })
  if (getWorkspace('karmada').draft.target !== asked.draft.target) return
  if (reply.status !== 'done') {
    notify({ topic: 'change', severity: 'error', message: `No sample was made. ${reply.message}` })
    return
  }
  const typed = samplesFor(getWorkspace('karmada'), operation)
  const blank = (['desired', 'observed', 'status'] as const).filter((input) => !typed[input].trim())
  editSamples(operation, Object.fromEntries(blank.map((input) => [input, reply.value[input]])))
}

export function GenerateButton({ operation }: { operation: Operation }): ReactNode {
  return (
    !readOnly && (
      <Button once title="With the fields that your scripts read" onClick={() => generateSamples(operation)}>
        Make up a sample
      </Button>
    )
  )
}
