import { memo, type ReactNode } from 'react'
import type { Operation } from '../../../karmada/operations.ts'
import type { Finding, Review } from '../../../views/review.ts'
import { inputTitles } from '../../../workspace/input-titles.ts'
import { Answered } from '../../controls/messages/answered.tsx'
import { type Problem, ProblemList, ProblemsCount } from '../../controls/messages/problem-list.tsx'
import type { Answer } from '../../store/answers.ts'
import { openDialog } from '../../store/dialogs.ts'
import { useWorkspace } from '../../store/workspaces.ts'
import { fixInput, fixScript, showField, showInInput, showInScript } from '../actions.ts'
import { accountIn, useReview } from '../analysis.ts'
import { showTab } from '../panels.ts'
import { FindingDetails, hasDetails } from './finding-details.tsx'

/** Where a finding is and what can be done about it. `current` is the operation on screen. */
function toProblem(diagnostic: Finding, current: Operation, stale: boolean): Problem {
  const { id, manual, place, operation, range, rival } = diagnostic
  if (place === 'installed' || rival !== undefined) {
    const pane = rival === undefined ? 'Installed customizations' : 'Conflicts'
    return { diagnostic, place: pane, show: () => showTab('conflicts') }
  }
  if (place === 'crd')
    return { diagnostic, place: 'Schema', aside: true, show: () => openDialog('target-crd') }
  if (!operation) {
    const show = (): void => showField(id === 'invalid-name' ? 'name' : 'apiVersion')
    return { diagnostic, place: 'Customization', show }
  }
  if (place === 'desired' || place === 'observed' || place === 'status' || place === 'replicas') {
    return {
      diagnostic,
      place: inputTitles[place],
      show: () => showInInput(operation, place, range),
      apply: place === 'replicas' ? undefined : (fix) => fixInput(operation, place, fix),
    }
  }
  return {
    diagnostic,
    place: operation,
    aside: operation !== current,
    show: () => showInScript(operation, range),
    apply: (fix) => fixScript(operation, fix),
    reference: manual && id,
    details: hasDetails(diagnostic) && (
      <FindingDetails operation={operation} finding={diagnostic} stale={stale} />
    ),
  }
}

/** The problems of the whole workspace. */
const Problems = memo(function Problems(answer: Answer<Review>): ReactNode {
  const current = useWorkspace('karmada', (workspace) => workspace.operation)
  const { stale } = answer
  return (
    <Answered answer={answer} slow waiting={<p className="problems-coverage">Checking…</p>}>
      {({ findings, notChecked }) => (
        <ProblemList
          problems={findings
            .toSorted((a, b) => Number(a.place === 'crd') - Number(b.place === 'crd'))
            .map((finding) => toProblem(finding, current, stale))}
          notChecked={notChecked}
          stale={stale}
        />
      )}
    </Answered>
  )
})

export function ProblemsPanel(): ReactNode {
  const review = useReview()
  if (!review.value?.isBlank) return <Problems {...review} />
  return <p className="problems-coverage">There is no script to check yet.</p>
}

export const ProblemsBadge = (): ReactNode => <ProblemsCount {...accountIn(useReview())} />
