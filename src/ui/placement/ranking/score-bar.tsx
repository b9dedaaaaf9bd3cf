import type { ReactNode } from 'react'
import type { Column, Row } from '../../../views/placement/review.ts'
import { signed } from '../wording.ts'
import './score-bar.css'

const COLOURS = 4

/** How many points the bars need on each side of zero. */
export interface Scale {
  below: number
  above: number
}

/** Steady and Balance are grey, so that what the user measures stands out. */
export function seriesClass(columns: Column[], index: number): string {
  const isGrey = (column?: Column): boolean => column?.name === 'Steady' || column?.name === 'Balance'
  if (isGrey(columns[index])) return `placement-series-${columns[index]?.name.toLowerCase()}`
  return `placement-series-${columns.slice(0, index).filter((column) => !isGrey(column)).length % COLOURS}`
}

export const pointsOf = ({ scores }: Row, columns: Column[]): number[] =>
  columns.map(({ weight }, index) => weight * (scores[index]?.value ?? 0) || 0)

export function scaleOf(rows: Row[], columns: Column[]): Scale {
  const scale = { below: 0, above: 0 }
  for (const row of rows) {
    const above = pointsOf(row, columns).reduce((sum, points) => sum + Math.max(0, points), 0)
    scale.above = Math.max(scale.above, above)
    scale.below = Math.max(scale.below, above - row.total)
  }
  return scale
}

/** Gains stack to the right of zero and losses to the left. A notch marks the total. */
export function ScoreBar({ row, columns, scale }: { row: Row; columns: Column[]; scale: Scale }): ReactNode {
  const percent = (points: number): string => `${(points / (scale.below + scale.above || 1)) * 100}%`
  const reached = { below: 0, above: 0 }
  const segments = pointsOf(row, columns).map((points, index) => {
    const left = points < 0 ? reached.below + points : reached.above
    reached[points < 0 ? 'below' : 'above'] += points
    return (
      points !== 0 && (
        <span
          key={index}
          className={`placement-segment ${seriesClass(columns, index)}`}
          style={{ left: percent(scale.below + left), width: percent(Math.abs(points)) }}
          title={`${columns[index]?.name}: ${signed(points)}`}
        />
      )
    )
  })
  return (
    <div className="placement-bar" aria-hidden>
      {segments}
      <span className="placement-zero" style={{ left: percent(scale.below) }} />
      <span className="placement-net" style={{ left: percent(scale.below + row.total) }} />
    </div>
  )
}
