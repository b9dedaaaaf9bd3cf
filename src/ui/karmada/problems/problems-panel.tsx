import { memo, type ReactNode } from 'react'
import type { Finding, Review } from '../../../views/review.ts'
import { inputTitles } from '../../../workspace/input-titles.ts'
import { ManualLink } from '../../controls/manual-link.tsx'
import { FixButton, type Problem, ProblemList, ProblemsCount } from '../../controls/messages/problem-list.tsx'
import type { Answer } from '../../store/answers.ts'
import { useWorkspace } from '../../store/workspaces.ts'
import { fixInput, showInInput, showInScript } from '../actions.ts'
import { useReview } from '../analysis.ts'
import { showTab } from '../panels.ts'
import { FindingActions } from './finding-actions.tsx'

function toProblem(diagnostic: Finding, stale: boolean): Problem {
  const { id, manual, place, operation, range, fix, rival } = diagnostic
  if (place === 'installed' || rival !== undefined)
    return {
      diagnostic,
      place: rival === undefined ? 'Installed customizations' : 'Conflicts',
      show: () => showTab('conflicts'),
    }
  if (!operation) return { diagnostic, place: 'Customization' }
  if (place !== 'desired' && place !== 'observed' && place !== 'status' && place !== 'replicas') {
    const actions = (
      <FindingActions
        key={`${operation} ${diagnostic.id}`}
        operation={operation}
        finding={diagnostic}
        stale={stale}
      />
    )
    const reference = manual && <ManualLink to={manual}>{id}</ManualLink>
    return { diagnostic, place: operation, show: () => showInScript(operation, range), reference, actions }
  }
  const actions = fix && place !== 'replicas' && (
    <FixButton fix={fix} stale={stale} apply={(chosen) => fixInput(operation, place, chosen)} />
  )
  return { diagnostic, place: inputTitles[place], show: () => showInInput(operation, place, range), actions }
}

/** The problems of the whole workspace, those of the operation on screen first. */
const Problems = memo(function Problems({ value, failure, stale }: Answer<Review>): ReactNode {
  const current = useWorkspace('karmada', (workspace) => workspace.operation)
  const problems = (value?.findings ?? [])
    .toSorted((a, b) => Number(b.operation === current) - Number(a.operation === current))
    .map((finding) => toProblem(finding, stale))
  const notChecked = failure ? [{ id: 'engine', message: failure }] : (value?.notChecked ?? [])
  return (
    <div className="answered slow" aria-busy={stale}>
      {value || failure ? (
        <ProblemList problems={problems} notChecked={notChecked} />
      ) : (
        <p className="problems-coverage">Checking…</p>
      )}
    </div>
  )
})

export const ProblemsPanel = (): ReactNode => <Problems {...useReview()} />

export const ProblemsBadge = (): ReactNode => <ProblemsCount findings={useReview().value?.findings} />
