import type { ReactNode } from 'react'
import type { Review } from '../../../views/review.ts'
import { Callout } from './callout.tsx'
import { Mark } from './mark.tsx'
import { Paragraph, Prose } from './prose.tsx'

type Gaps = { notChecked: Omit<Review['notChecked'][number], 'id'>[] }

/** Operations that were left out for one reason are named together. */
const reasonsOf = ({ notChecked }: Gaps): string[] =>
  [...new Set(notChecked.map(({ message }) => message))].map((reason) => {
    const operations = notChecked.flatMap(({ message, operation }) => (message === reason && operation) || [])
    return operations.length > 0 ? `${[...new Set(operations)].join(', ')}: ${reason}` : reason
  })

export const NotChecked = ({ title, ...gaps }: Gaps & { title?: string }): ReactNode =>
  gaps.notChecked.length > 0 && (
    <Callout kind="unchecked">
      {title && <strong>{title}</strong>}
      {reasonsOf(gaps).map((reason) => (
        <Paragraph key={reason} text={reason} />
      ))}
    </Callout>
  )

/** One line, however much was left out. */
export function FoldedNotChecked(gaps: Gaps): ReactNode {
  const reasons = reasonsOf(gaps)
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
