import type { ReactNode } from 'react'
import type { Operation } from '../../../karmada/operations.ts'
import type { Finding, Review } from '../../../views/review.ts'
import { inputTitles } from '../../../workspace/input-titles.ts'
import { type Problem, ProblemList } from '../../controls/messages/problem-list.tsx'
import { openDialog } from '../../store/dialogs.ts'
import { useWorkspace } from '../../store/workspaces.ts'
import { fixInput, fixScript, showField, showInInput, showInScript } from '../actions.ts'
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

export function FindingList({ findings, notChecked, stale }: Review & { stale: boolean }): ReactNode {
  const current = useWorkspace('karmada', (workspace) => workspace.operation)
  const problems = findings
    .toSorted((a, b) => Number(a.place === 'crd') - Number(b.place === 'crd'))
    .map((finding) => toProblem(finding, current, stale))
  return <ProblemList problems={problems} notChecked={notChecked} stale={stale} />
}
