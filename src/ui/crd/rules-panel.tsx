import { memo, type ReactNode } from 'react'
import { EXPRESSION_COST_LIMIT, SCHEMA_COST_LIMIT } from '../../crd/acceptance/cost-limits.ts'
import type { CostAdvice } from '../../views/crd/cost-fixes.ts'
import type { RuleRow, RuleTable } from '../../views/crd/review.ts'
import { Count } from '../controls/layout/tabs.tsx'
import { Answered } from '../controls/messages/answered.tsx'
import { EmptyState } from '../controls/messages/empty-state.tsx'
import { Mark, type MarkKind } from '../controls/messages/mark.tsx'
import { usePaged } from '../controls/paged.tsx'
import { FieldName } from './field-name.tsx'
import { InputFix } from './problems.tsx'
import { showIn, useReview } from './state.ts'

const statuses: Record<RuleRow['status'], { mark: MarkKind; label: string }> = {
  passed: { mark: 'ok', label: 'Passed' },
  failed: { mark: 'error', label: 'Failed' },
  refused: { mark: 'error', label: 'Refused' },
  forgiven: { mark: 'warning', label: 'Forgiven' },
  'not-run': { mark: 'unset', label: 'Not run' },
  'not-checked': { mark: 'unchecked', label: 'Not checked' },
}

const isAtFault = ({ status }: RuleRow): boolean => statuses[status].mark === 'error'

function shareOf(cost: number, limit: number): string {
  const ratio = cost / limit
  if (ratio > 100) return 'over 100×'
  // Rounded away from the limit, so that a cost never seems to be on the other side of it.
  if (ratio > 1) return `${Math.ceil(ratio * 10) / 10}×`
  return ratio < 0.01 ? '<1%' : `${Math.floor(ratio * 100)}%`
}

function CostBar({ cost, limit, note }: { cost: number; limit: number; note?: string }): ReactNode {
  const amount = cost >= 1e12 ? cost.toExponential(1) : cost.toLocaleString('en')
  return (
    <span className={cost > limit ? 'crd-cost over' : 'crd-cost'}>
      <span className="crd-cost-bar" aria-hidden>
        <span style={{ width: `${Math.min(100, (100 * cost) / limit)}%` }} />
      </span>
      <span className="crd-cost-share">{shareOf(cost, limit)}</span>
      <span className="muted">
        {note} {amount}
      </span>
    </span>
  )
}

function Advice({ text, fixes }: CostAdvice): ReactNode {
  return (
    <div className="crd-advice">
      <p>{text}</p>
      {fixes.map((fix) => (
        <InputFix key={fix.title} input="crd" fix={fix} />
      ))}
    </div>
  )
}

function Row({ row: { status, why, path, rule, range, costs } }: { row: RuleRow }): ReactNode {
  const { mark, label } = statuses[status]
  return (
    <tr>
      <td className="crd-status">
        <Mark kind={mark} />
        {label} {why && <span className="muted">{why}</span>}
      </td>
      <td>
        <FieldName path={path} />
      </td>
      <td>
        <button
          type="button"
          className="crd-rule"
          title={`CRD, line ${range.start.line}`}
          onClick={() => showIn('crd', range)}
        >
          <code>{rule || '(empty)'}</code>
        </button>
        {costs.map(({ kind, advice }) => advice && <Advice key={kind} {...advice} />)}
      </td>
      <td>
        {costs.map(({ kind, cost }) => (
          <CostBar
            key={kind}
            cost={cost}
            limit={EXPRESSION_COST_LIMIT}
            note={kind === 'rule' ? undefined : 'message'}
          />
        ))}
      </td>
    </tr>
  )
}

function Table({
  table: { title, rows, totalCost, totalAdvice, oldestRelease },
}: {
  table: RuleTable
}): ReactNode {
  const { shown, more } = usePaged(
    rows.toSorted((a, b) => Number(isAtFault(b)) - Number(isAtFault(a))),
    100,
  )
  return (
    <>
      <div className="crd-summary">
        <h3>{title}</h3>
        {oldestRelease && (
          <span>
            Needs Kubernetes {oldestRelease.release} or later
            {oldestRelease.because && <span className="muted">, for {oldestRelease.because}</span>}
          </span>
        )}
        <span className="crd-total">
          <span className="muted">All rules, of {SCHEMA_COST_LIMIT.toLocaleString('en')}</span>
          <CostBar cost={totalCost} limit={SCHEMA_COST_LIMIT} />
        </span>
        {totalAdvice && (
          <Advice {...totalAdvice} text={`Together the rules cost too much. ${totalAdvice.text}`} />
        )}
      </div>
      <table className="table crd-rules" aria-label={`Rules of ${title}`}>
        <thead>
          <tr>
            <th>Outcome</th>
            <th>Path</th>
            <th>Rule</th>
            <th>Estimated cost, of {EXPRESSION_COST_LIMIT.toLocaleString('en')}</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((row, index) => (
            <Row key={index} row={row} />
          ))}
        </tbody>
      </table>
      {more}
    </>
  )
}

/** Every keystroke renders the panel once more before its answer comes. */
const MemoizedTable = memo(Table)

export function RulesPanel(): ReactNode {
  return (
    <Answered answer={useReview()}>
      {({ tables }) => (
        <div className="crd-tables">
          {tables.map((table, index) => (
            <MemoizedTable key={index} table={table} />
          ))}
          {tables.length === 0 && (
            <EmptyState title="No rules">
              <p>
                Each entry of <code>x-kubernetes-validations</code> is listed here with its outcome and its
                cost.
              </p>
            </EmptyState>
          )}
        </div>
      )}
    </Answered>
  )
}

export function RulesCount(): ReactNode {
  return <Count of={useReview().value?.tables.reduce((sum, { rows }) => sum + rows.length, 0) ?? 0} />
}
