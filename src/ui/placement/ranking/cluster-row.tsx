import type { ReactNode } from 'react'
import type { Origin, Score } from '../../../placement/scores.ts'
import type { Verdict } from '../../../text/verdict.ts'
import type { Column, Row } from '../../../views/placement/review.ts'
import { Mark } from '../../controls/messages/mark.tsx'
import { signed } from '../wording.ts'
import { pointsOf, type Scale, ScoreBar, seriesClass } from './score-bar.tsx'

const faults: Partial<Record<Origin, string>> = {
  'no-resource': 'no resource',
  'no-name': 'no such score',
  expired: 'expired',
  unreported: 'not reported',
}

/** What stands before a cell's points: the sum behind them, or what kind of zero this is. */
function Working({ score: { value, origin }, weight }: { score: Score; weight: number }): ReactNode {
  if (faults[origin]) return <span className="placement-tag warning">{faults[origin]}</span>
  if (origin === 'reported' && value === 0) return <span className="placement-tag">real</span>
  if (weight === 1 || value === 0) return null
  return (
    <span className="caption">
      {signed(weight)} × {signed(value)} =
    </span>
  )
}

interface ClusterRowProps {
  row: Row
  rank: number
  isCurrent: boolean
  columns: Column[]
  scale: Scale
  /** Of the whole review: a pick is green only if nothing casts doubt on it. */
  tone: Verdict['tone']
}

export function ClusterRow({ row, rank, isCurrent, columns, scale, tone }: ClusterRowProps): ReactNode {
  const points = pointsOf(row, columns)
  const causes = row.scores.flatMap(({ note }, index) => (note && columns[index]?.weight ? note : []))
  const notes = [...new Set([row.shortfall ?? [], causes].flat())].join(' ')
  return (
    <>
      <tr className="placement-cluster" data-picked={!row.shortfall}>
        <td className="placement-rank">{rank}</td>
        <th scope="row" className="placement-name">
          <Mark kind={row.shortfall ? 'unset' : tone} label={row.shortfall ? 'Not picked' : 'Picked'} />
          {row.name}
          {isCurrent && <span className="placement-tag">current</span>}
        </th>
        <td className="placement-total">{signed(row.total)}</td>
        <td className="placement-chart">
          <ScoreBar row={row} columns={columns} scale={scale} />
        </td>
        {row.scores.map((score, index) => (
          <td key={index} className="placement-points">
            <span className={`placement-swatch ${seriesClass(columns, index)}`} />
            <Working score={score} weight={columns[index]?.weight ?? 0} /> {signed(points[index] ?? 0)}
          </td>
        ))}
      </tr>
      {notes && (
        <tr className="placement-notes">
          <td />
          <td colSpan={3 + columns.length}>{notes}</td>
        </tr>
      )}
    </>
  )
}
