import type { ReactNode } from 'react'
import type { Operation } from '../../../karmada/operations.ts'
import { call } from '../../../worker/call.ts'
import { typedSamples } from '../../../workspace/workspace.ts'
import { Button } from '../../controls/button.tsx'
import { readOnly } from '../../store/environment.ts'
import { notify } from '../../store/notices.ts'
import { getWorkspace } from '../../store/workspaces.ts'
import { editDraft, editSamples } from '../actions.ts'

const example = { name: 'example', target: { apiVersion: 'example.io/v1', kind: 'Example' } }

/** Fills only the inputs that are blank, so it replaces nothing. */
async function generateSamples(operation: Operation): Promise<void> {
  const workspace = getWorkspace('karmada')
  const { desired, observed } = typedSamples(workspace, operation)
  const described = await call('karmada', 'describeObject', desired.trim() ? desired : observed)
  const known = (described.status === 'done' && described.value) || example
  const { name, target } = workspace.draft
  if (getWorkspace('karmada').draft !== workspace.draft) return
  editDraft({
    name: name || (target.kind ? '' : known.name),
    target: {
      apiVersion: target.apiVersion || known.target.apiVersion,
      kind: target.kind || known.target.kind,
    },
  })
  const asked = getWorkspace('karmada')
  const reply = await call('inspect', 'suggestSamples', asked, { background: true, urgent: true })
  if (getWorkspace('karmada').draft.target !== asked.draft.target) return
  if (reply.status !== 'done') {
    notify({ topic: 'change', severity: 'error', message: `No sample was made. ${reply.message}` })
    return
  }
  const typed = typedSamples(getWorkspace('karmada'), operation)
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
