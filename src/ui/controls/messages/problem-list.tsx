import type { ReactNode } from 'react'
import { type Diagnostic, type Fix, isError } from '../../../text/diagnostic.ts'
import type { Review } from '../../../views/review.ts'
import { readOnly } from '../../store/environment.ts'
import { Button } from '../button.tsx'
import { Count } from '../layout/tabs.tsx'
import { usePaged } from '../paged.tsx'
import { Mark } from './mark.tsx'
import { FoldedNotChecked } from './not-checked.tsx'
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
            <div className="problem-message verbatim">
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
        <FoldedNotChecked notChecked={notChecked} />
      </div>
    </>
  )
}

export function ProblemsCount({ findings = [] }: Partial<Pick<Review, 'findings'>>): ReactNode {
  const counted = findings.filter(({ severity }) => severity !== 'info')
  return <Count of={counted.length} kind={counted.some(isError) ? 'error' : 'plain'} />
}

interface FixButtonProps {
  fix: Fix | undefined
  /** An edit that was made for an older text would land in the wrong place. */
  stale: boolean
  apply: (fix: Fix) => void
  label?: string
}

export function FixButton({ fix, stale, apply, label }: FixButtonProps): ReactNode {
  if (!fix || readOnly) return null
  return (
    <Button once variant="link" disabled={stale} onClick={() => apply(fix)}>
      {label ?? fix.title}
    </Button>
  )
}
