import type { ReactNode } from 'react'
import type { SampleProblem } from '../../../karmada/inputs/samples.ts'
import type { Operation } from '../../../karmada/operations.ts'
import { describeDiagnostic, isError } from '../../../text/diagnostic.ts'
import { inputTitles } from '../../../workspace/input-titles.ts'
import { Button } from '../../controls/button.tsx'
import { Callout } from '../../controls/messages/callout.tsx'
import { Prose } from '../../controls/messages/prose.tsx'
import { showInInput } from '../actions.ts'

/** Why there is no result: the inputs that are missing or cannot be read. */
export function InputErrors({
  operation,
  problems,
}: {
  operation: Operation
  problems: SampleProblem[]
}): ReactNode {
  return (
    <div className="padded stack">
      {problems
        .filter(isError)
        .slice(0, 5)
        .map((problem, index) => (
          <Callout key={index} kind={problem.id === 'missing-input' ? 'info' : 'error'}>
            <p>
              <strong>{inputTitles[problem.input]}: </strong>
              <Prose text={describeDiagnostic(problem)} />
            </p>
            <Button variant="link" onClick={() => showInInput(operation, problem.input, problem.range)}>
              Go there
            </Button>
          </Callout>
        ))}
    </div>
  )
}
