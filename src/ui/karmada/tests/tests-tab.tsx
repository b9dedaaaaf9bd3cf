import type { ReactNode } from 'react'
import type { CaseReport } from '../../../karmada/cases/run.ts'
import { operationNames } from '../../../karmada/operations.ts'
import { Button } from '../../controls/button.tsx'
import { ManualLink } from '../../controls/manual-link.tsx'
import { Announcement } from '../../controls/messages/answered.tsx'
import { Callout } from '../../controls/messages/callout.tsx'
import { EmptyState } from '../../controls/messages/empty-state.tsx'
import { useBusy } from '../../controls/messages/use-busy.ts'
import { openDialog } from '../../store/dialogs.ts'
import { useWorkspace } from '../../store/workspaces.ts'
import { useCaseReport } from '../analysis.ts'
import { CaseGroup } from './case-group.tsx'
import { SaveCaseButton } from './save-case-button.tsx'
import { SuggestedCases } from './suggested-cases.tsx'
import './tests.css'

function summaryOf({ verdicts }: CaseReport): string {
  const passed = verdicts.filter(({ status }) => status === 'passed').length
  const notRun = verdicts.filter((verdict) => verdict.status === 'error' && verdict.notRun).length
  const summary = `${passed} passed, ${verdicts.length - passed - notRun} failed`
  return notRun > 0 ? `${summary}, ${notRun} not run` : summary
}

function NoCases(): ReactNode {
  return (
    <EmptyState title="No test cases yet">
      <p>
        A case keeps the inputs on screen and their result, and runs again whenever a script changes.
        Exported, the same cases run in CI with <code>rulepad test</code>.
      </p>
      <div className="row">
        <SaveCaseButton variant="plain" />
        <Button onClick={() => openDialog('import')}>Load test files</Button>
        <ManualLink to="cli.html#test-cases">About the format</ManualLink>
      </div>
    </EmptyState>
  )
}

export function TestsTab(): ReactNode {
  const cases = useWorkspace('karmada', (workspace) => workspace.cases)
  const current = useWorkspace('karmada', (workspace) => workspace.operation)
  const { value: review, failure, stale } = useCaseReport()
  const busy = useBusy(stale)
  if (cases.length === 0)
    return (
      <>
        <NoCases />
        <SuggestedCases />
      </>
    )

  const entries = cases.map((testCase, index) => ({ testCase, verdict: review?.verdicts[index] }))
  const summary = review ? summaryOf(review) : failure ? 'Not run' : 'Running…'
  return (
    <>
      <div className="panel-head row">
        <strong>{summary}</strong>
        <SaveCaseButton variant="plain" />
      </div>
      <Announcement text={review ? `Tests: ${summary}` : ''} />
      <div className="scroll answered" {...busy}>
        {failure && (
          <Callout padded kind="error">
            {failure}
          </Callout>
        )}
        {[...new Set([current, ...operationNames])].map((operation) => {
          const own = entries.filter(({ testCase }) => testCase.operation === operation)
          if (own.length === 0 && operation !== current) return null
          const coverage = review?.coverage[operation]
          return (
            <CaseGroup key={operation} operation={operation} entries={own} coverage={coverage} stale={stale}>
              {operation === current && <SuggestedCases />}
            </CaseGroup>
          )
        })}
      </div>
    </>
  )
}
