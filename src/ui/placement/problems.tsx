import type { ReactNode } from 'react'
import type { Fix } from '../../text/diagnostic.ts'
import { applyEdits } from '../../text/edits.ts'
import type { Review } from '../../views/review.ts'
import { Answered } from '../controls/messages/answered.tsx'
import { FixButton } from '../controls/messages/fix-button.tsx'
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
      problems={findings.map(({ fix, choices = [], ...diagnostic }) => ({
        diagnostic,
        place: 'Resources',
        show: () => showInResources(diagnostic.range),
        actions: (fix || choices[0]) && <FixButton fix={fix ?? choices[0]} stale={stale} apply={applyFix} />,
      }))}
    />
  )
}

export const ProblemsPanel = (): ReactNode => (
  <Answered answer={useReview()}>{(review) => <Problems {...review} />}</Answered>
)

export const ProblemsBadge = (): ReactNode => <ProblemsCount findings={useReview().value?.findings} />
