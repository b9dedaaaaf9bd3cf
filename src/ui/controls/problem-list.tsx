import type { ReactNode } from 'react'
import type { Diagnostic } from '../../text/diagnostic.ts'
import type { Review } from '../../views/review.ts'
import { Mark } from './mark.tsx'
import { usePaged } from './paged.tsx'
import { Prose } from './prose.tsx'
import './problem-list.css'

export interface Problem {
  diagnostic: Diagnostic
  /** The pane it is in, as the user knows it. */
  place: string
  show?: () => void
  /** Its id, as a link to the manual. */
  reference?: ReactNode
  actions?: ReactNode
}

const rank = { error: 0, warning: 1, info: 2 }

/** One line, however much was left out. Operations that were left out for one reason are named together. */
function NotChecked({ notChecked }: Pick<Review, 'notChecked'>): ReactNode {
  const reasons = [...new Set(notChecked.map(({ message }) => message))].map((reason) => {
    const operations = notChecked.flatMap(({ message, operation }) => (message === reason && operation) || [])
    return operations.length > 0 ? `${[...new Set(operations)].join(', ')}: ${reason}` : reason
  })
  if (reasons.length === 0) return null
  return (
    <details className="not-checked">
      <summary>
        <Mark kind="unchecked" />
        {reasons.length} not checked
      </summary>
      <ul>
        {reasons.map((reason) => (
          <li key={reason}>
            <Prose text={reason} />
          </li>
        ))}
      </ul>
    </details>
  )
}

interface ProblemListProps {
  problems: Problem[]
  notChecked?: Review['notChecked']
}

export function ProblemList({ problems, notChecked = [] }: ProblemListProps): ReactNode {
  const worstFirst = problems.toSorted((a, b) => rank[a.diagnostic.severity] - rank[b.diagnostic.severity])
  const { shown, more } = usePaged(worstFirst, 50)
  return (
    <>
      <ul className="problems">
        {shown.map(({ diagnostic: { severity, message, range }, place, show, reference, actions }, index) => (
          <li key={index}>
            <Mark kind={severity} label={severity} />
            <div className="problem-message">
              <button type="button" className="problem-place" onClick={show} disabled={!show}>
                {range ? `${place}, line ${range.start.line}` : place}
              </button>
              <Prose text={` ${message} `} />
              {reference && <span className="problem-reference">{reference}</span>}
              {actions && <div className="problem-actions">{actions}</div>}
            </div>
          </li>
        ))}
      </ul>
      {more}
      <div className="problems-coverage">
        {problems.length === 0 && <p>No problems found{notChecked.length > 0 && ' in what was checked'}.</p>}
        <NotChecked notChecked={notChecked} />
      </div>
    </>
  )
}
