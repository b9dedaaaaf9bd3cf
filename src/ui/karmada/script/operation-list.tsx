import { Tabs as Radix } from 'radix-ui'
import { memo, type ReactNode, useEffect, useRef } from 'react'
import { type Operation, operationNames } from '../../../karmada/operations.ts'
import type { Review } from '../../../views/review.ts'
import type { OperationRun } from '../../../worker/engines/karmada.ts'
import { focusQuietly, useSelectedInSight } from '../../controls/layout/tabs.tsx'
import { Mark, type MarkKind } from '../../controls/messages/mark.tsx'
import type { Answer } from '../../store/answers.ts'
import { embedded } from '../../store/environment.ts'
import { useWorkspace } from '../../store/workspaces.ts'
import { useReview, useRuns } from '../analysis.ts'
import { SourceTag } from '../chain/source-tag.tsx'
import { usePanels } from '../panels.ts'

type Runs = ReturnType<typeof useRuns>

function runState({ value: run, failure }: Answer<OperationRun>): [MarkKind, string] | undefined {
  if (failure || run?.status === 'failed') return ['error', 'failing']
  if (!run) return ['pending', 'running']
  if (run.status === 'unset') return ['unset', 'unset']
  if (run.status === 'no-input') return ['unchecked', 'waiting for an input']
  return run.mismatch && ['warning', 'not run for this object']
}

/** `current`: whether the review has seen the operation as it is. */
function reviewState(
  operation: Operation,
  { value, failure }: Answer<Review>,
  current: boolean,
): [MarkKind, string] {
  const concerns = (each: { operation?: Operation }): boolean => each.operation === operation
  if (value?.findings.some((each) => concerns(each) && each.severity !== 'info'))
    return ['warning', 'passing, with warnings']
  if (failure || value?.notChecked.some(concerns)) return ['unchecked', 'passing, but not fully checked']
  return value && current ? ['ok', 'passing'] : ['pending', 'being checked']
}

/** The runs as they were when the review was last up to date, so that an edit puts only its own operation in doubt. */
function useReviewedRuns(runs: Runs, review: Answer<Review>): Runs | undefined {
  const reviewed = useRef<Runs>(undefined)
  useEffect(() => {
    if (!review.stale) reviewed.current = runs
  })
  return review.stale ? reviewed.current : runs
}

interface OperationTabProps {
  operation: Operation
  kind: MarkKind
  state: string
}

const OperationTab = memo(function OperationTab({ operation, kind, state }: OperationTabProps): ReactNode {
  return (
    <Radix.Trigger
      value={operation}
      aria-label={operation}
      aria-describedby={`source-${operation}`}
      title={state}
      data-mark={kind}
      onMouseDown={focusQuietly}
    >
      <Mark kind={kind} label={state} />
      {operation}
      <SourceTag operation={operation} />
    </Radix.Trigger>
  )
})

function OperationTabs({ current }: { current: Operation }): ReactNode {
  const runs = useRuns()
  const review = useReview()
  const reviewed = useReviewedRuns(runs, review)
  const scripts = useWorkspace('karmada', ({ draft }) => draft.scripts)
  const listed = operationNames.filter(
    (operation) => !embedded || operation === current || scripts[operation],
  )
  return listed.map((operation) => {
    const run = runs[operation]
    const isReviewed = !run.stale && run.value === reviewed?.[operation].value
    const [kind, state] = runState(run) ?? reviewState(operation, review, isReviewed)
    return <OperationTab key={operation} operation={operation} kind={kind} state={state} />
  })
}

export function OperationList(): ReactNode {
  const current = useWorkspace('karmada', (workspace) => workspace.operation)
  const list = useSelectedInSight(current)
  return (
    <Radix.List ref={list} className="operation-list" aria-label="Operations">
      <OperationTabs current={current} />
    </Radix.List>
  )
}

export function StackToggle(): ReactNode {
  const stacked = usePanels((panels) => panels.stacked)
  return (
    <label className="stack-toggle caption">
      <input type="checkbox" checked={stacked} onChange={() => usePanels.setState({ stacked: !stacked })} />
      Show all stacked
    </label>
  )
}
