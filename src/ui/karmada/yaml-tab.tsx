import type { ReactNode } from 'react'
import type { Refusal } from '../../karmada/customization/admission.ts'
import { Callout } from '../controls/messages/callout.tsx'
import { Prose } from '../controls/messages/prose.tsx'
import { type Answer, useEngine } from '../store/answers.ts'
import { useWorkspace } from '../store/workspaces.ts'

export function useExportedYaml(): Answer<{ yaml: string; refusals: Refusal[] }> {
  const draft = useWorkspace('karmada', (workspace) => workspace.draft)
  const installed = useWorkspace('karmada', (workspace) => workspace.installed)
  return useEngine('customization', 'exportYaml', { draft, installed })
}

export function Refusals({ refusals }: { refusals: Refusal[] }): ReactNode {
  return refusals.map(({ by, severity, message }) => (
    <Callout key={message} kind={severity}>
      {severity === 'error' && <strong>The {by} would refuse this: </strong>}
      <Prose text={message} />
    </Callout>
  ))
}
