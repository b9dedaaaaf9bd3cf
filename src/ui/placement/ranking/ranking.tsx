import type { ReactNode } from 'react'
import type { Verdict } from '../../../text/verdict.ts'
import type { ExplainedDecision, Row } from '../../../views/placement/review.ts'
import { usePaged } from '../../controls/paged.tsx'
import { ClusterRow } from './cluster-row.tsx'
import { scaleOf, seriesClass } from './score-bar.tsx'
import { WeightHeader } from './weight-header.tsx'
import './ranking.css'

/** Each section is paged on its own, which keeps the cut-off within reach among thousands of clusters. */
export const PAGE_SIZE = 20

export interface SectionProps {
  outcome: ExplainedDecision
  isShown: (name: string) => boolean
}

export function Ranking({ outcome, isShown, tone }: SectionProps & Pick<Verdict, 'tone'>): ReactNode {
  const { ranked, picked, columns, wanted } = outcome
  const matches = ranked
    .map((row, index) => ({ row, rank: index + 1 }))
    .filter(({ row }) => isShown(row.name))
  const above = usePaged(
    matches.filter(({ rank }) => rank <= picked),
    PAGE_SIZE,
  )
  const below = usePaged(
    matches.filter(({ rank }) => rank > picked),
    PAGE_SIZE,
  )
  const scale = scaleOf(ranked, columns)
  const current = new Set(outcome.current)

  const rowOf = ({ row, rank }: { row: Row; rank: number }): ReactNode => (
    <ClusterRow key={row.name} isCurrent={current.has(row.name)} {...{ row, rank, columns, scale, tone }} />
  )
  const wideRow = (className: string, content: ReactNode): ReactNode =>
    content && (
      <tr className={className}>
        <td colSpan={4 + columns.length}>{content}</td>
      </tr>
    )
  return (
    <div className="placement-columns" data-crowded={columns.length > 3} data-overfull={columns.length > 5}>
      <table className="placement-table placement-ranking" aria-label="Ranking">
        <thead>
          <tr>
            <th scope="col" className="placement-rank">
              #
            </th>
            <th scope="col">Cluster</th>
            <th scope="col" className="placement-total">
              Total
            </th>
            <th scope="col" className="placement-chart">
              Weight × score
            </th>
            {columns.map((column, index) => (
              <WeightHeader key={column.name} column={column} series={seriesClass(columns, index)} />
            ))}
          </tr>
        </thead>
        <tbody>
          {above.shown.map(rowOf)}
          {wideRow('placement-more', above.more)}
          {wideRow(
            'placement-cut',
            picked < ranked.length && <span>Cut-off: numberOfClusters is {wanted}</span>,
          )}
          {below.shown.map(rowOf)}
          {wideRow('placement-more', below.more)}
        </tbody>
      </table>
    </div>
  )
}
