import { ChevronLeft, ChevronRight } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import type { ClockMark } from '../../../views/placement/review.ts'
import { Button, IconButton } from '../../controls/button.tsx'
import { readOnly } from '../../store/environment.ts'
import { refreshPresent, setClock, useClock } from '../state.ts'
import { describeDuration, describeMark, fieldTime } from '../wording.ts'
import { Timeline } from './timeline.tsx'
import './clock.css'

const PRESENT_REFRESH_MS = 30_000

function caption(time: number, previous: ClockMark | undefined, next: ClockMark | undefined): string {
  if (next) return `In ${describeDuration(next.time - time)}, ${describeMark(next)}.`
  if (previous) return 'Nothing changes after this.'
  return 'No score expires and no toleration ends.'
}

export function Clock({ marks }: { marks: ClockMark[] }): ReactNode {
  const { time, isPresent } = useClock()
  const previous = marks.findLast((mark) => mark.time <= time)
  const next = marks.find((mark) => mark.time > time)

  const refreshAt = Math.min(next?.time ?? Infinity, time + PRESENT_REFRESH_MS)
  useEffect(() => {
    if (!isPresent) return
    const timer = setInterval(refreshPresent, Math.max(100, refreshAt - Date.now()))
    return () => clearInterval(timer)
  }, [isPresent, refreshAt])

  // The field keeps its own text while it is typed in: writing the time back would restart the year's digits.
  const [typed, setTyped] = useState<string>()
  function type(value: string): void {
    setTyped(value)
    const parsed = Date.parse(`${value}Z`)
    if (!Number.isNaN(parsed)) setClock(parsed)
  }

  return (
    <fieldset className="placement-clock" aria-label="Clock controls" disabled={readOnly}>
      <div className="placement-time">
        <label>
          <input
            type="datetime-local"
            className="field"
            aria-label="Time in UTC"
            step={1}
            max="9999-12-31T23:59:59"
            value={typed ?? fieldTime(time)}
            onChange={(event) => type(event.target.value)}
            onBlur={() => setTyped(undefined)}
          />
          <span className="muted">UTC</span>
        </label>
        <Button variant="quiet" aria-pressed={isPresent} onClick={() => setClock()}>
          Now
        </Button>
      </div>
      <p className="caption clipped">{caption(time, previous, next)}</p>
      {marks.length > 0 && (
        <div className="placement-travel">
          <IconButton
            icon={ChevronLeft}
            label="Before the last change"
            disabled={!previous}
            onClick={() => previous && setClock(previous.time - 1000)}
          />
          <Timeline marks={marks} time={time} />
          <IconButton
            icon={ChevronRight}
            label="To the next change"
            disabled={!next}
            onClick={() => setClock(next?.time)}
          />
        </div>
      )}
    </fieldset>
  )
}
