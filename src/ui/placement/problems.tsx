import type { ReactNode } from 'react'
import type { Fix } from '../../text/diagnostic.ts'
import { applyEdits } from '../../text/edits.ts'
import { Answered } from '../controls/messages/answered.tsx'
import { FixButton, ProblemList, ProblemsCount } from '../controls/messages/problem-list.tsx'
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
            actions: fix && <FixButton fix={fix} stale={answer.stale} apply={applyFix} />,
          }))}
        />
      )}
    </Answered>
  )
}

export const ProblemsBadge = (): ReactNode => <ProblemsCount findings={useReview().value?.findings} />
