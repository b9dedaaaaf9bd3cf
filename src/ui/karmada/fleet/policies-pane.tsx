import type { ReactNode } from 'react'
import { policiesFor } from '../../../fleet/starter.ts'
import type { StoredFleet } from '../../../fleet/stored.ts'
import type { Diagnostic } from '../../../text/diagnostic.ts'
import { Button } from '../../controls/button.tsx'
import { Prose } from '../../controls/messages/prose.tsx'
import { CodeEditor } from '../../editor/code-editor.tsx'
import { updateWithUndo } from '../../store/notices.ts'
import { updateWorkspace, useWorkspace } from '../../store/workspaces.ts'
import { usePosition } from './position.ts'

interface PoliciesPaneProps {
  fleet: StoredFleet
  /** Absent while they are being worked out. */
  diagnostics?: Diagnostic[]
  /** The outcome in one line, since the diagram's clusters are out of sight while one types here. */
  shares?: string
}

export function PoliciesPane({ fleet, diagnostics, shares }: PoliciesPaneProps): ReactNode {
  const target = useWorkspace('karmada', ({ draft }) => draft.target)
  const edit = (change: Partial<StoredFleet>): void =>
    updateWorkspace('karmada', { fleet: { ...fleet, ...change } })
  const [, move] = usePosition()
  const reset = (): void => {
    move({ showsPolicies: true })
    updateWithUndo(
      'karmada',
      { fleet: { ...fleet, policies: undefined } },
      'The starter policy took the place of yours.',
    )
  }
  return (
    <section className="fleet-policies" aria-label="Policies and clusters">
      <div className="framed fleet-objects">
        <CodeEditor
          path="fleet/policies"
          language="yaml"
          label="Policies and clusters, as YAML"
          placeholder={
            <p className="fleet-placeholder">
              Paste the output of: kubectl get pp,cpp,op,cop,clusters -A -o yaml
            </p>
          }
          value={fleet.policies ?? policiesFor(target)}
          onChange={(policies) => edit({ policies })}
          diagnostics={diagnostics}
        />
      </div>
      <p role="status" className="clipped" title={shares}>
        {shares}
      </p>
      <div className="timeline-actions">
        <label className="fleet-option">
          <input
            type="checkbox"
            checked={fleet.componentGate}
            onChange={({ target }) => edit({ componentGate: target.checked })}
          />
          <span>
            <Prose text="`MultiplePodTemplatesScheduling` is on" />
          </span>
        </label>
        <Button variant="quiet" disabled={fleet.policies === undefined} onClick={reset}>
          Start over
        </Button>
      </div>
    </section>
  )
}
