import type { ReactNode } from 'react'
import type { Diagnostic } from '../../text/diagnostic.ts'
import type { Review } from '../../views/review.ts'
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

interface ProblemListProps {
  problems: Problem[]
  notChecked?: Review['notChecked']
}

export function ProblemList({ problems, notChecked = [] }: ProblemListProps): ReactNode {
  const worstFirst = problems.toSorted((a, b) => rank[a.diagnostic.severity] - rank[b.diagnostic.severity])
  const { shown, more } = usePaged(worstFirst, 50)
  return (
    <>
      {problems.length === 0 && (
        <p className="padded muted">No problems found{notChecked.length > 0 && ' in what was checked'}.</p>
      )}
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
      {notChecked.map(({ operation, message }, index) => (
        <p key={index} className="padded muted">
          <Prose text={`Not checked. ${operation ? `${operation}: ` : ''}${message}`} />
        </p>
      ))}
    </>
  )
}
