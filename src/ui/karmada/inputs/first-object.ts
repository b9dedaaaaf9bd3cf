import type { Draft } from '../../../karmada/model.ts'
import { call } from '../../../worker/call.ts'
import { type KarmadaWorkspace, typedSamples } from '../../../workspace/workspace.ts'
import { getOpen, getWorkspace, useWorkspaces } from '../../store/workspaces.ts'
import { editDraft, editSamples, hasTarget } from '../actions.ts'

/** The settings that the user has left open. They follow the object, which may be typed key by key. */
interface Open {
  target: boolean
  name: boolean
  replicas: boolean
  /** As they were last left. Any other change to them is the user's, and ends the following. */
  left: { draft: Draft; replicas: number }
}

let open: Open | undefined

function objectIn(workspace: KarmadaWorkspace): string {
  const { desired, observed } = typedSamples(workspace, workspace.operation)
  return desired.trim() ? desired : observed
}

const settingsOf = (workspace: KarmadaWorkspace): Open['left'] => ({
  draft: workspace.draft,
  replicas: typedSamples(workspace, workspace.operation).replicas,
})

function isStillOpen({ left }: Open, workspace: KarmadaWorkspace): boolean {
  const { draft, replicas } = settingsOf(workspace)
  return draft === left.draft && replicas === left.replicas
}

function openIn(workspace: KarmadaWorkspace): Open {
  const left = settingsOf(workspace)
  const target = !hasTarget(left.draft)
  const replicas = left.replicas === 0 && !objectIn(workspace).trim()
  return { target, name: target && !left.draft.name, replicas, left }
}

async function follow(text: string, wanted: Open, id: string): Promise<void> {
  const reply = await call('karmada', 'describeObject', text)
  const workspace = getWorkspace('karmada')
  const isCurrent = getOpen('karmada')?.id === id && objectIn(workspace) === text
  if (reply.status !== 'done' || !reply.value || !isCurrent) return
  const { target, name, replicas } = reply.value
  const now = settingsOf(workspace)
  if (wanted.target && now.draft.target === wanted.left.draft.target) {
    editDraft(wanted.name && now.draft.name === wanted.left.draft.name ? { target, name } : { target })
  }
  if (wanted.replicas && now.replicas === wanted.left.replicas) editSamples(workspace.operation, { replicas })
  wanted.left = settingsOf(getWorkspace('karmada'))
}

// An empty target takes the kind of the first object, and the replica count starts at the object's.
useWorkspaces.subscribe(({ open: { karmada: now } }, { open: { karmada: before } }) => {
  if (!now || now.id !== before?.id) {
    open = undefined
    return
  }
  const text = objectIn(now.workspace)
  if (text === objectIn(before.workspace)) return
  if (!open || !isStillOpen(open, before.workspace)) open = openIn(before.workspace)
  if (open.target || open.replicas) void follow(text, open, now.id)
})
