import type { ReactNode } from 'react'
import { type Fix, isError } from '../../text/diagnostic.ts'
import { applyEdits } from '../../text/edits.ts'
import { Answered } from '../controls/answered.tsx'
import { Button } from '../controls/button.tsx'
import { ProblemList } from '../controls/problem-list.tsx'
import { Count } from '../controls/tabs.tsx'
import { readOnly } from '../store/environment.ts'
import { getWorkspace, updateWorkspace } from '../store/workspaces.ts'
import { showInResources, useReview } from './state.ts'

function applyFix({ edits }: Fix): void {
  updateWorkspace('placement', { resources: applyEdits(getWorkspace('placement').resources, edits) })
}

export function ProblemsPanel(): ReactNode {
  const answer = useReview()
  return (
    <Answered answer={answer}>
      {({ findings, notChecked }) => (
        <ProblemList
          notChecked={notChecked}
          problems={findings.map(({ fix, ...diagnostic }) => ({
            diagnostic,
            place: 'Resources',
            show: () => showInResources(diagnostic.range),
            actions: fix && !readOnly && (
              <Button variant="link" disabled={answer.stale} onClick={() => applyFix(fix)}>
                {fix.title}
              </Button>
            ),
          }))}
        />
      )}
    </Answered>
  )
}

export function ProblemsCount(): ReactNode {
  const counted = useReview().value?.findings.filter(({ severity }) => severity !== 'info') ?? []
  return <Count of={counted.length} kind={counted.some(isError) ? 'error' : 'plain'} />
}
