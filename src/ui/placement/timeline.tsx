import { type ReactNode, useState } from 'react'
import type { ClockMark } from '../../placement/explain.ts'
import { setClock } from './state.ts'
import { describeMark, describeTime } from './wording.ts'

const MINUTE = 60_000
const STEPS = [1000, 5000, 15_000, MINUTE, 5 * MINUTE, 30 * MINUTE, 180 * MINUTE, 1440 * MINUTE]
const MAX_STEPS = 400
/** Marks closer together than this share of the track are drawn as one. */
const MARK_SPACING = 0.015

/** A track that holds every mark and `anchor`, with room on both sides. */
function trackFor(marks: ClockMark[], anchor: number): { min: number; max: number; step: number } {
  const first = Math.min(anchor, marks[0]?.time ?? anchor)
  const last = Math.max(anchor, marks.at(-1)?.time ?? anchor)
  const margin = Math.max((last - first) * 0.15, marks.length > 0 ? 5 * MINUTE : 60 * MINUTE)
  const step = STEPS.find((size) => (last - first + 2 * margin) / size <= MAX_STEPS) ?? 1440 * MINUTE
  return {
    min: Math.floor((first - margin) / step) * step,
    max: Math.ceil((last + margin) / step) * step,
    step,
  }
}

export function Timeline({ marks, time }: { marks: ClockMark[]; time: number }): ReactNode {
  // The track follows the clock only when the clock leaves it, so it holds still under a dragging hand.
  const [anchor, setAnchor] = useState(time)
  const { min, max, step } = trackFor(marks, anchor)
  if (time < min || time > max) setAnchor(time)

  const shareOf = (moment: number): number => (moment - min) / (max - min)
  const drawn = new Map(
    marks.map((mark) => [`${mark.kind} ${Math.round(shareOf(mark.time) / MARK_SPACING)}`, mark]),
  )
  return (
    <div className="placement-timeline">
      <input
        type="range"
        aria-label="Clock"
        aria-valuetext={describeTime(time)}
        {...{ min, max, step }}
        value={time}
        onChange={(event) => setClock(event.target.valueAsNumber)}
      />
      <div className="placement-marks">
        {[...drawn].map(([key, mark]) => {
          const label = `${describeTime(mark.time)}: ${describeMark(mark)}`
          return (
            <button
              key={key}
              type="button"
              tabIndex={-1}
              className={mark.kind}
              data-passed={mark.time <= time}
              style={{ left: `${shareOf(mark.time) * 100}%` }}
              title={label}
              aria-label={label}
              onClick={() => setClock(mark.time)}
            />
          )
        })}
      </div>
    </div>
  )
}
