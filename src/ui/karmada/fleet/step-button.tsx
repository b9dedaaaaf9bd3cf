import type { ReactNode } from 'react'
import type { StepSummary } from '../../../fleet/report.ts'
import { Mark, type MarkKind } from '../../controls/mark.tsx'

const marks: Record<StepSummary['outcome'], MarkKind> = {
  ran: 'ok',
  failed: 'error',
  unset: 'unset',
  skipped: 'unset',
}

interface StepButtonProps {
  step: StepSummary
  /** The cluster's name, for a step on a cluster's card. */
  cluster?: string
  /** Whether a finding is about this operation. */
  flagged: boolean
  onOpen: () => void
}

export function StepButton({
  step: { operation, outcome, text },
  cluster,
  flagged,
  onOpen,
}: StepButtonProps): ReactNode {
  const name = `${operation}${cluster === undefined ? '' : ` in ${cluster}`}: ${text}`
  return (
    <button type="button" className={`fleet-step ${outcome}`} aria-label={name} title={name} onClick={onOpen}>
      <Mark kind={flagged && outcome === 'ran' ? 'warning' : marks[outcome]} />
      <span>{cluster === undefined ? operation : operation.replace(/Interpret|Replica/, '')}</span>
      <span className="fleet-step-result">{text}</span>
    </button>
  )
}
