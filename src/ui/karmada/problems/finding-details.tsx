import type { ReactNode } from 'react'
import { caseSamples } from '../../../karmada/cases/case-samples.ts'
import type { Samples } from '../../../karmada/model.ts'
import type { Operation } from '../../../karmada/operations.ts'
import type { Finding } from '../../../views/review.ts'
import { Button } from '../../controls/button.tsx'
import { ManualLink } from '../../controls/manual-link.tsx'
import { FixButton } from '../../controls/messages/fix-button.tsx'
import { Paragraph } from '../../controls/messages/prose.tsx'
import { embedded, readOnly } from '../../store/environment.ts'
import { fixScript, openSamples, selectOperation } from '../actions.ts'
import { debugCall } from '../debugger/store.ts'
import { addCase } from '../tests/case-actions.ts'

/** Today's answer is the fault, so the case expects no result. It fails for as long as the finding is there. */
function keepAsCase(operation: Operation, name: string, samples: Samples, withoutFinding: string): void {
  selectOperation(operation)
  addCase({ name, operation, samples: caseSamples(operation, samples), expected: '', withoutFinding })
}

interface FindingDetailsProps {
  operation: Operation
  finding: Finding
  stale: boolean
}

export const hasDetails = ({ lesson, provokedBy, silence, manual }: Finding): boolean =>
  Boolean(lesson ?? provokedBy ?? silence ?? manual)

/** Why a finding matters, and all that can be done with it apart from its fix. */
export function FindingDetails({ operation, finding, stale }: FindingDetailsProps): ReactNode {
  const { id, provokedBy, provocation = id, silence, manual, lesson } = finding
  return (
    <>
      <Paragraph text={lesson} />
      <div className="problem-actions">
        {provokedBy && !readOnly && (
          <Button once variant="link" onClick={() => openSamples(operation, provokedBy, provocation)}>
            Open this input
          </Button>
        )}
        {provokedBy && !embedded && (
          <Button variant="link" onClick={() => debugCall(operation, provokedBy, { origin: provocation })}>
            Step through
          </Button>
        )}
        {provokedBy && manual && !embedded && (
          <Button once variant="link" onClick={() => keepAsCase(operation, provocation, provokedBy, id)}>
            Keep as a test case
          </Button>
        )}
        <FixButton fix={silence} label="Silence" stale={stale} apply={(fix) => fixScript(operation, fix)} />
        {manual && <ManualLink to={manual}>{id} in the manual</ManualLink>}
      </div>
    </>
  )
}
