import { type ReactNode, useState } from 'react'
import { caseSamples } from '../../../karmada/cases/record.ts'
import type { Samples } from '../../../karmada/model.ts'
import type { Operation } from '../../../karmada/operations.ts'
import type { Fix } from '../../../text/diagnostic.ts'
import type { Finding } from '../../../views/review.ts'
import { Button } from '../../controls/button.tsx'
import { FixButton } from '../../controls/messages/problem-list.tsx'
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

interface FindingActionsProps {
  operation: Operation
  finding: Finding
  stale: boolean
}

export function FindingActions({ operation, finding, stale }: FindingActionsProps): ReactNode {
  const { id, fix, provokedBy, provocation = id, silence, manual, lesson } = finding
  const [explained, setExplained] = useState(false)
  const apply = (chosen: Fix): void => fixScript(operation, chosen)
  return (
    <>
      <FixButton fix={fix} label={`Fix: ${fix?.title}`} stale={stale} apply={apply} />
      <span className="minor-actions">
        {lesson && (
          <Button variant="link" aria-expanded={explained} onClick={() => setExplained(!explained)}>
            Why it matters
          </Button>
        )}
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
        <FixButton fix={silence} label="Silence" stale={stale} apply={apply} />
      </span>
      {lesson && explained && <Paragraph className="lesson" text={lesson} />}
    </>
  )
}
