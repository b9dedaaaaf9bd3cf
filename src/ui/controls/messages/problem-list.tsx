import { ChevronDown, ChevronUp } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { Diagnostic, Fix } from '../../../text/diagnostic.ts'
import { verdictOf } from '../../../text/verdict.ts'
import type { Review } from '../../../views/review.ts'
import { IconButton } from '../button.tsx'
import { usePaged } from '../paged.tsx'
import { FixButton } from './fix-button.tsx'
import { Mark } from './mark.tsx'
import { FoldedNotChecked } from './not-checked.tsx'
import { Prose } from './prose.tsx'
import './problem-list.css'

export interface Problem {
  diagnostic: Diagnostic
  /** The pane it is in, as the user knows it. */
  place: string
  show?: () => void
  /** With it, the diagnostic's fix and choices are offered. */
  apply?: (fix: Fix) => void
  /** Not about what the user is looking at: it comes after the others of its severity, on one line. */
  aside?: boolean
  /** Quiet text after the message, such as its id. */
  reference?: string
  /** In sight, after the fix. */
  actions?: ReactNode
  /** Folded until the user asks for it. */
  details?: ReactNode
}

const ranks = { error: 0, warning: 2, info: 4 }
const rankOf = ({ diagnostic, aside }: Problem): number => ranks[diagnostic.severity] + (aside ? 1 : 0)

function Row({ problem, stale }: { problem: Problem; stale: boolean }): ReactNode {
  const { diagnostic, place, show, apply, aside, reference, actions, details } = problem
  const { severity, message, range, fix, choices = [] } = diagnostic
  const [open, setOpen] = useState(false)
  const isBrief = aside && !open
  const fixButton = apply && <FixButton fix={fix} stale={stale} apply={apply} label={`Fix: ${fix?.title}`} />
  return (
    <li className={isBrief ? 'brief' : undefined}>
      <Mark kind={severity} label={severity} />
      <div className="problem-message verbatim">
        <button type="button" className="problem-place" onClick={show} disabled={!show}>
          {range ? `${place}, line ${range.start.line}` : place}
        </button>
        <Prose text={` ${message} `} />
        {reference && <span className="caption">{reference}</span>}
        {!isBrief && (
          <span className="problem-actions">
            {fixButton}
            {apply &&
              choices.map((choice) => (
                <FixButton key={choice.title} fix={choice} stale={stale} apply={apply} />
              ))}
            {actions}
          </span>
        )}
        {open && details && <div className="problem-details">{details}</div>}
      </div>
      {isBrief && apply && <FixButton fix={fix} stale={stale} apply={apply} label="Fix" brief />}
      {(details || aside) && (
        <IconButton
          once
          icon={open ? ChevronUp : ChevronDown}
          label="Details"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        />
      )}
    </li>
  )
}

/** Keys that outlast an edit, so that a row that was opened stays open and no other one opens in its place. */
function keyed(problems: Problem[]): [string, Problem][] {
  const seen = new Map<string, number>()
  return problems.map((problem) => {
    const name = `${problem.place} ${problem.diagnostic.id}`
    seen.set(name, (seen.get(name) ?? 0) + 1)
    return [`${name} ${seen.get(name)}`, problem]
  })
}

interface ProblemListProps {
  problems: Problem[]
  notChecked?: Review['notChecked']
  /** Whether the text has changed since the problems were found. */
  stale?: boolean
}

export function ProblemList({ problems, notChecked = [], stale = false }: ProblemListProps): ReactNode {
  const worstFirst = problems.toSorted((a, b) => rankOf(a) - rankOf(b))
  const { shown, more } = usePaged(worstFirst, 50)
  const verdict = verdictOf({ findings: problems.map(({ diagnostic }) => diagnostic), notChecked })
  // That the run did not finish comes first, unless an error may be the reason.
  const isUrgent = !verdict.isFinished && verdict.errors === 0
  const summary = (
    <div className="problems-coverage">
      <FoldedNotChecked verdict={verdict} notChecked={notChecked} open={isUrgent} />
    </div>
  )
  return (
    <>
      {isUrgent && summary}
      <ul className="problems">
        {keyed(shown).map(([key, problem]) => (
          <Row key={key} problem={problem} stale={stale} />
        ))}
      </ul>
      {more}
      {!isUrgent && (problems.length === 0 || notChecked.length > 0) && summary}
    </>
  )
}
