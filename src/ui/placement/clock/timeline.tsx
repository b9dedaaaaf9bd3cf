import { type ReactNode, useState } from 'react'
import type { ClockMark } from '../../../views/placement/review.ts'
import { setClock } from '../state.ts'
import { describeMark, describeTime } from '../wording.ts'

const MINUTE = 60_000
const DAY = 1440 * MINUTE
const STEPS = [1000, 5000, 15_000, MINUTE, 5 * MINUTE, 30 * MINUTE, 180 * MINUTE]
const MAX_STEPS = 400
/** Marks closer together than this share of the track are drawn as one. */
const MARK_SPACING = 0.015

interface Track {
  min: number
  max: number
  step: number
}

function trackAround(first: number, last: number): Track {
  const margin = Math.max((last - first) * 0.15, 5 * MINUTE)
  const step = STEPS.find((size) => (last - first + 2 * margin) / size <= MAX_STEPS) ?? DAY
  return {
    min: Math.floor((first - margin) / step) * step,
    max: Math.ceil((last + margin) / step) * step,
    step,
  }
}

/** The marks fill the track, unless it has to stretch to reach the clock. Without marks it is the clock's day. */
function trackFor(marks: ClockMark[], time: number): Track {
  const [first, last] = [marks[0]?.time, marks.at(-1)?.time]
  if (first === undefined || last === undefined) {
    const min = Math.floor(time / DAY) * DAY
    return { min, max: min + DAY - MINUTE, step: MINUTE }
  }
  const close = trackAround(first, last)
  return close.min <= time && time <= close.max
    ? close
    : trackAround(Math.min(first, time), Math.max(last, time))
}

export function Timeline({ marks, time }: { marks: ClockMark[]; time: number }): ReactNode {
  // The track holds still under a dragging hand.
  const [held, setHeld] = useState<Track>()
  const track = held ?? trackFor(marks, time)
  const { min, max } = track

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
        {...track}
        value={time}
        onChange={(event) => setClock(event.target.valueAsNumber)}
        onPointerDown={() => setHeld(track)}
        onPointerUp={() => setHeld(undefined)}
        onPointerCancel={() => setHeld(undefined)}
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
