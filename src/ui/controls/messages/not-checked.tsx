import type { ReactNode } from 'react'
import type { Verdict } from '../../../text/verdict.ts'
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

/** One line, however much was left out. With a verdict, the line is its headline. */
export function FoldedNotChecked({
  verdict,
  open,
  ...gaps
}: Gaps & { verdict?: Verdict; open?: boolean }): ReactNode {
  const reasons = reasonsOf(gaps)
  const line = (
    <>
      <Mark kind={verdict && reasons.length === 0 ? verdict.tone : 'unchecked'} />
      {verdict?.headline ?? `${reasons.length} not checked`}
    </>
  )
  if (reasons.length === 0) return verdict && <p className="verdict-line">{line}</p>
  return (
    <details className="not-checked" open={open}>
      <summary className="verdict-line">{line}</summary>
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
