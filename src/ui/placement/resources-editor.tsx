import type { ReactNode } from 'react'
import { EmptyState } from '../controls/messages/empty-state.tsx'
import { CodeEditor } from '../editor/code-editor.tsx'
import { updateWorkspace, useWorkspace } from '../store/workspaces.ts'
import { EDITOR_PATH, useReview } from './state.ts'

const GET_EVERYTHING =
  'kubectl get placements,placementdecisions,managedclusters,managedclustersets,managedclustersetbindings,addonplacementscores -A -o yaml'

const placeholder = (
  <EmptyState title="Paste a Placement and its clusters" command={GET_EVERYTHING}>
    <p>Scores, decisions, cluster sets and bindings are optional. On a hub, this prints them all:</p>
  </EmptyState>
)

export function ResourcesEditor(): ReactNode {
  const resources = useWorkspace('placement', (workspace) => workspace.resources)
  const { value, stale } = useReview()
  return (
    <CodeEditor
      path={EDITOR_PATH}
      language="yaml"
      label="Resources"
      value={resources}
      onChange={(edited) => updateWorkspace('placement', { resources: edited })}
      diagnostics={stale ? undefined : value?.findings.filter(({ range }) => range)}
      placeholder={placeholder}
    />
  )
}
