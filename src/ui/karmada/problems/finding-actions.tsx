import { type ReactNode, useState } from 'react'
import { caseSamples } from '../../../karmada/cases/record.ts'
import type { Samples } from '../../../karmada/model.ts'
import type { Operation } from '../../../karmada/operations.ts'
import type { Finding } from '../../../views/review.ts'
import { Button } from '../../controls/button.tsx'
import { Prose } from '../../controls/prose.tsx'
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
  /** An edit made for an older script would land in the wrong place. */
  stale: boolean
}

export function FindingActions({ operation, finding, stale }: FindingActionsProps): ReactNode {
  const { id, fix, provokedBy, provocation = id, silence, manual, lesson } = finding
  const [explained, setExplained] = useState(false)
  return (
    <>
      {fix && !readOnly && (
        <Button once variant="link" disabled={stale} onClick={() => fixScript(operation, fix)}>
          Fix: {fix.title}
        </Button>
      )}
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
        {silence && !readOnly && (
          <Button once variant="link" disabled={stale} onClick={() => fixScript(operation, silence)}>
            Silence
          </Button>
        )}
      </span>
      {lesson && explained && (
        <p className="lesson">
          <Prose text={lesson} />
        </p>
      )}
    </>
  )
}
