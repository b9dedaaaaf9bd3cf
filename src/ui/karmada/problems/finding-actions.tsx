import type { ReactNode } from 'react'
import type { Samples } from '../../../karmada/model.ts'
import type { Operation } from '../../../karmada/operations.ts'
import type { Finding } from '../../../views/review.ts'
import { call } from '../../../worker/call.ts'
import { Button } from '../../controls/button.tsx'
import { ManualLink } from '../../controls/manual-link.tsx'
import { embedded, readOnly } from '../../store/environment.ts'
import { getWorkspace, updateWorkspace } from '../../store/workspaces.ts'
import { fixScript, openSamples, selectOperation } from '../actions.ts'
import { showTab } from '../panels.ts'

async function keepAsCase(operation: Operation, name: string, samples: Samples): Promise<void> {
  const { cases } = getWorkspace('karmada')
  const reply = await call(
    'inspect',
    'caseFromProbe',
    { name, operation, samples, cases },
    { background: true, urgent: true },
  )
  if (reply.status !== 'done') return
  updateWorkspace('karmada', { cases: [...getWorkspace('karmada').cases, reply.value] })
  selectOperation(operation)
  showTab('tests')
}

interface FindingActionsProps {
  operation: Operation
  finding: Finding
  /** An edit made for an older script would land in the wrong place. */
  stale: boolean
}

export function FindingActions({ operation, finding, stale }: FindingActionsProps): ReactNode {
  const { id, fix, provokedBy, provocation = id, silence, manual } = finding
  return (
    <>
      {fix && !readOnly && (
        <Button variant="link" disabled={stale} onClick={() => fixScript(operation, fix)}>
          Fix: {fix.title}
        </Button>
      )}
      {provokedBy && !readOnly && (
        <Button
          variant="link"
          onClick={() => openSamples(operation, provokedBy, `the probe (${provocation})`)}
        >
          Open this input
        </Button>
      )}
      {provokedBy && !embedded && (
        <Button variant="link" onClick={() => keepAsCase(operation, provocation, provokedBy)}>
          Keep as a test case
        </Button>
      )}
      {silence && !readOnly && (
        <Button variant="link" disabled={stale} onClick={() => fixScript(operation, silence)}>
          Silence
        </Button>
      )}
      {manual && <ManualLink to={manual}>{id}</ManualLink>}
    </>
  )
}
