import type { ReactNode } from 'react'
import type { Coverage } from '../../../karmada/cases/coverage.ts'
import type { Samples, TestCase } from '../../../karmada/model.ts'
import type { Operation } from '../../../karmada/operations.ts'
import { usePaged } from '../../controls/paged.tsx'
import { type CaseEntry, CaseRow } from './case-row.tsx'
import { LineLink } from './line-link.tsx'

const keys = new WeakMap<Samples, number>()
let lastKey = 0

/** A row must stay with its case when another is deleted. No edit replaces a case's samples, so they tell which it is. */
function keyOf({ samples }: TestCase): number {
  const key = keys.get(samples) ?? ++lastKey
  keys.set(samples, key)
  return key
}

/** Joins neighbours: 3, 4, 5, 9 becomes 3 to 5, and 9 to 9. */
function spansOf(lines: number[]): { first: number; last: number }[] {
  const spans: { first: number; last: number }[] = []
  for (const line of lines) {
    const open = spans.at(-1)
    if (open?.last === line - 1) open.last = line
    else spans.push({ first: line, last: line })
  }
  return spans
}

function MissedLines({ operation, missed }: { operation: Operation; missed: number[] }): ReactNode {
  const { shown, more } = usePaged(spansOf(missed), 12)
  return (
    <div className="missed-lines row">
      <span className="muted">No case runs {missed.length === 1 ? 'line' : 'lines'}</span>
      {shown.map(({ first, last }) => (
        <LineLink key={first} operation={operation} line={first}>
          {first === last ? first : `${first}–${last}`}
        </LineLink>
      ))}
      {more}
    </div>
  )
}

interface CaseGroupProps {
  operation: Operation
  entries: CaseEntry[]
  coverage?: Coverage
  stale: boolean
  /** Shown below the cases. */
  children?: ReactNode
}

export function CaseGroup({ operation, entries, coverage, stale, children }: CaseGroupProps): ReactNode {
  const { shown, more } = usePaged(entries, 50)
  return (
    <section className="case-group" aria-label={`${operation} cases`}>
      <div className="case-group-head row">
        <h3>{operation}</h3>
        <span className="muted">
          {entries.length === 0 && 'no cases yet'}
          {coverage && `${coverage.lines - coverage.missed.length} of ${coverage.lines} lines covered`}
        </span>
      </div>
      {coverage && coverage.missed.length > 0 && (
        <MissedLines operation={operation} missed={coverage.missed} />
      )}
      <ul>
        {shown.map((entry) => (
          <CaseRow key={keyOf(entry.testCase)} {...entry} stale={stale} />
        ))}
      </ul>
      {more}
      {children}
    </section>
  )
}
