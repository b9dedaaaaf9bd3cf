import { type ReactNode, useMemo } from 'react'
import { highlight } from '../../controls/code/highlight.tsx'

const AROUND = 12

/** The lines around the current one. How many of them show depends on whether the editor is in sight. */
export function Listing({ script, line }: { script: string; line: number }): ReactNode {
  const lines = useMemo(() => script.split(/\r\n?|\n/), [script])
  const first = Math.max(1, line - AROUND)
  return (
    <div className="debug-listing">
      {lines.slice(first - 1, line + AROUND).map((text, index) => {
        const number = first + index
        return (
          <div
            key={number}
            aria-current={number === line ? 'step' : undefined}
            className={Math.abs(number - line) > 2 ? 'far' : undefined}
          >
            <span className="muted">{number}</span>
            <code className="verbatim">{highlight(text, 'lua')}</code>
          </div>
        )
      })}
    </div>
  )
}
