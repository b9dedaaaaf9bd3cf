import type { ReactNode } from 'react'
import type { Diagnostic } from '../../text/diagnostic.ts'
import { Mark } from './mark.tsx'
import { usePaged } from './paged.tsx'
import { Prose } from './prose.tsx'

export interface Problem {
  diagnostic: Diagnostic
  /** The pane it is in, as the user knows it. */
  place: string
  show?: () => void
  actions?: ReactNode
}

const rank = { error: 0, warning: 1, info: 2 }

export function ProblemList({ problems }: { problems: Problem[] }): ReactNode {
  const worstFirst = problems.toSorted((a, b) => rank[a.diagnostic.severity] - rank[b.diagnostic.severity])
  const { shown, more } = usePaged(worstFirst, 50)
  if (problems.length === 0) return <p className="padded muted">No problems found.</p>
  return (
    <>
      <ul className="problems">
        {shown.map(({ diagnostic: { severity, message, range }, place, show, actions }, index) => (
          <li key={index}>
            <Mark kind={severity} label={severity} />
            <button type="button" className="problem-place" onClick={show} disabled={!show}>
              {range ? `${place}, line ${range.start.line}` : place}
            </button>
            <span className="problem-message">
              <Prose text={message} />
              {actions && <span className="problem-actions">{actions}</span>}
            </span>
          </li>
        ))}
      </ul>
      {more}
    </>
  )
}
