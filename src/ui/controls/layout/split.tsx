import { Fragment, type KeyboardEvent, type PointerEvent, type ReactNode, useState } from 'react'
import { Area } from './area.tsx'
import { layoutStorage } from './layout-storage.ts'
import './split.css'

interface Part {
  /** What the user calls it, as in "Resize the script". */
  id: string
  /** Its starting size. The last part has none, and takes the rest. */
  percent?: number
  /** Takes only the height of its content, and gets its size back when it is unfolded. */
  folded?: boolean
  content: ReactNode
}

interface SplitProps {
  direction: 'horizontal' | 'vertical'
  parts: Part[]
}

const SMALLEST_PERCENT = 5
const keySteps: Record<string, number> = {
  ArrowLeft: -5,
  ArrowUp: -5,
  ArrowRight: 5,
  ArrowDown: 5,
  Home: -100,
  End: 100,
}

/** Where each part ends, in percent. */
function startingEnds(parts: Part[], remembered: string | null): number[] {
  const ends = remembered?.split(',').map(Number) ?? []
  if (ends.length === parts.length && ends.every((end, index) => end > (ends[index - 1] ?? 0))) return ends
  return parts.map((_, index) =>
    Math.min(
      100,
      parts.slice(0, index + 1).reduce((sum, { percent = 100 }) => sum + percent, 0),
    ),
  )
}

/** Parts side by side or one above the other. The sizes that the user drags them to are remembered. */
export function Split({ direction, parts }: SplitProps): ReactNode {
  const name = parts.map(({ id }) => id).join()
  const [moved, setMoved] = useState<Record<string, string>>({})
  const [remembered] = useState(() => layoutStorage.getItem(name))
  const ends = startingEnds(parts, moved[name] ?? remembered)
  const across = direction === 'horizontal'
  const isFolded = parts.some(({ folded }) => folded)

  function move(index: number, to: number): void {
    const least = (ends[index - 1] ?? 0) + SMALLEST_PERCENT
    const most = (ends[index + 1] ?? 100) - SMALLEST_PERCENT
    const next = ends.with(index, Math.max(least, Math.min(most, to))).join()
    setMoved({ ...moved, [name]: next })
    layoutStorage.setItem(name, next)
  }
  function drag(index: number, { currentTarget, pointerId, clientX, clientY }: PointerEvent): void {
    const box = currentTarget.parentElement?.getBoundingClientRect()
    if (!box || !currentTarget.hasPointerCapture(pointerId)) return
    move(index, 100 * (across ? (clientX - box.left) / box.width : (clientY - box.top) / box.height))
  }
  function step(index: number, event: KeyboardEvent): void {
    const by = keySteps[event.key]
    if (!by) return
    event.preventDefault()
    move(index, (ends[index] ?? 0) + by)
  }

  return (
    <div className="split" data-direction={direction}>
      {parts.map(({ id, folded, content }, index) => (
        <Fragment key={id}>
          {index > 0 && (
            <hr
              className="separator"
              aria-label={`Resize the ${id}`}
              aria-orientation={across ? 'vertical' : 'horizontal'}
              aria-valuenow={Math.round(ends[index - 1] ?? 0)}
              tabIndex={0}
              inert={isFolded}
              onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
              onPointerMove={(event) => drag(index - 1, event)}
              onKeyDown={(event) => step(index - 1, event)}
            />
          )}
          <div
            className="split-part"
            style={{ flex: folded ? 'none' : (ends[index] ?? 100) - (ends[index - 1] ?? 0) }}
          >
            <Area id={id}>{content}</Area>
          </div>
        </Fragment>
      ))}
    </div>
  )
}

/** Messages under the work. They take the height that they need, up to about a quarter of the window. */
export function Dock({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="dock">
      <Area id="messages">{children}</Area>
    </div>
  )
}
