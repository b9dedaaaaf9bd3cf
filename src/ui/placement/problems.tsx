import type { ReactNode } from 'react'
import type { Fix } from '../../text/diagnostic.ts'
import { applyEdits } from '../../text/edits.ts'
import type { Review } from '../../views/review.ts'
import { Answered } from '../controls/messages/answered.tsx'
import { ProblemList } from '../controls/messages/problem-list.tsx'
import { ProblemsCount } from '../controls/messages/problems-count.tsx'
import { getWorkspace, updateWorkspace } from '../store/workspaces.ts'
import { showInResources, useReview } from './state.ts'

function applyFix({ edits }: Fix): void {
  updateWorkspace('placement', { resources: applyEdits(getWorkspace('placement').resources, edits) })
}

export function Problems({ findings, notChecked }: Review): ReactNode {
  const { stale } = useReview()
  return (
    <ProblemList
      notChecked={notChecked}
      stale={stale}
      problems={findings.map((diagnostic) => ({
        diagnostic,
        place: 'Resources',
        show: () => showInResources(diagnostic.range),
        apply: applyFix,
      }))}
    />
  )
}

export const ProblemsPanel = (): ReactNode => (
  <Answered answer={useReview()}>{(review) => <Problems {...review} />}</Answered>
)

export const ProblemsBadge = (): ReactNode => <ProblemsCount findings={useReview().value?.findings} />
