import type { ReactNode } from 'react'
import type { SampleProblem } from '../../../karmada/inputs/samples.ts'
import type { Operation } from '../../../karmada/operations.ts'
import { describeDiagnostic, isError } from '../../../text/diagnostic.ts'
import { inputTitles } from '../../../workspace/input-titles.ts'
import { typedSamples } from '../../../workspace/workspace.ts'
import { Button } from '../../controls/button.tsx'
import { Callout } from '../../controls/messages/callout.tsx'
import { Prose } from '../../controls/messages/prose.tsx'
import { useWorkspace } from '../../store/workspaces.ts'
import { showInInput } from '../actions.ts'

/** Why there is no result: the inputs that are missing or cannot be read. */
export function InputErrors({
  operation,
  problems,
}: {
  operation: Operation
  problems: SampleProblem[]
}): ReactNode {
  const typed = useWorkspace('karmada', (workspace) => typedSamples(workspace, operation))
  // An object that stands in for the other one is reported once, in the pane that has it.
  const isOwn = ({ id, input }: SampleProblem): boolean =>
    id === 'missing-input' || String(typed[input]).trim() !== ''
  return (
    <div className="padded stack">
      {problems
        .filter((problem) => isError(problem) && isOwn(problem))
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
