import { Tabs as Radix } from 'radix-ui'
import { memo, type ReactNode, useEffect, useRef } from 'react'
import { type Operation, operationNames } from '../../../karmada/operations.ts'
import { type Verdict, verdictOf } from '../../../text/verdict.ts'
import type { Review } from '../../../views/review.ts'
import type { OperationRun } from '../../../worker/engines/karmada.ts'
import { focusQuietly } from '../../controls/layout/tabs.tsx'
import { Mark, type MarkKind } from '../../controls/messages/mark.tsx'
import type { Answer } from '../../store/answers.ts'
import { embedded } from '../../store/environment.ts'
import { useWorkspace } from '../../store/workspaces.ts'
import { accountIn, useReview, useRuns } from '../analysis.ts'
import { SourceTag } from '../chain/source-tag.tsx'
import { usePanels } from '../panels.ts'

type Runs = ReturnType<typeof useRuns>

function runState({ value: run, failure }: Answer<OperationRun>): [MarkKind, string] | undefined {
  if (failure || run?.status === 'failed') return ['error', 'failing']
  if (!run) return ['pending', 'running']
  if (run.status === 'unset') return ['unset', 'unset']
  if (run.status === 'declined') return ['unchecked', 'not checked']
  if (run.status === 'no-input') return ['unchecked', 'waiting for an input']
  return run.mismatch && ['warning', 'not run for this object']
}

const verdictWords: Record<Verdict['tone'], string> = {
  error: 'passing, with errors',
  warning: 'passing, with warnings',
  unchecked: 'passing, but not fully checked',
  info: 'passing',
  ok: 'passing',
}

/** A gap that names no operation is a gap in all of them, unless it is about other customizations. */
function concerns({ id, operation, sharedBy }: Review['notChecked'][number], wanted: Operation): boolean {
  if (operation) return operation === wanted
  return sharedBy ? sharedBy.includes(wanted) : id !== 'installed-unknown'
}

/** The verdict on one operation. `current`: whether the review has seen the operation as it is. */
function reviewState(operation: Operation, review: Answer<Review>, current: boolean): [MarkKind, string] {
  const { findings = [], notChecked = [] } = accountIn(review) ?? {}
  const { tone } = verdictOf({
    findings: findings.filter((each) => each.operation === operation && each.severity !== 'info'),
    notChecked: notChecked.filter((gap) => concerns(gap, operation)),
  })
  if (tone === 'ok' && !(review.value && current)) return ['pending', 'being checked']
  return [tone, verdictWords[tone]]
}

/** The runs as they were when the review was last up to date, so that an edit puts only its own operation in doubt. */
function useReviewedRuns(runs: Runs, review: Answer<Review>): Runs | undefined {
  const reviewed = useRef<Runs>(undefined)
  useEffect(() => {
    if (!review.stale) reviewed.current = runs
  })
  return review.stale ? reviewed.current : runs
}

/** A phone leaves this out, so that all eight operations are in sight. */
const PREFIX = 'Interpret'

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
      <span>
        {operation.startsWith(PREFIX) && <span className="operation-prefix">{PREFIX}</span>}
        {operation.replace(PREFIX, '')}
      </span>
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
  return (
    <Radix.List className="operation-list" aria-label="Operations">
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
