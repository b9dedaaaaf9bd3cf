import type { ReactNode } from 'react'
import { countedWithCommas } from '../../text/words.ts'
import type { ExplainedDecision } from '../../views/placement/review.ts'
import type { Review } from '../../views/review.ts'
import { Callout } from '../controls/messages/callout.tsx'
import { NotChecked } from '../controls/messages/not-checked.tsx'
import { describeDecision, listNames } from './wording.ts'

/** The hub's warning names every expired cluster, and so can run to thousands of characters. */
const LONG_WARNING = 240

function describeChange({ ranked, picked, current }: ExplainedDecision): string {
  if (current.length === 0) return ''
  const before = new Set(current)
  const after = new Set(ranked.slice(0, picked).map(({ name }) => name))
  const added = [...after].filter((name) => !before.has(name))
  const dropped = current.filter((name) => !after.has(name))
  const changes = [
    added.length > 0 && `adds ${listNames(added)}`,
    dropped.length > 0 && `drops ${listNames(dropped)}`,
  ]
  return ` This ${changes.filter(Boolean).join(' and ') || 'is the current decision'}.`
}

function ExpiryWarning({ text }: { text: string }): ReactNode {
  return (
    <Callout kind="warning">
      <p>
        <strong>AddOnPlacementScoresExpired.</strong> An expired score counts as 0, which beats a negative
        one.
      </p>
      {text.length <= LONG_WARNING ? (
        <code>{text}</code>
      ) : (
        <details>
          <summary>The hub’s message</summary>
          <code>{text}</code>
        </details>
      )}
    </Callout>
  )
}

export function Summary({
  review,
  outcome,
  children,
}: {
  review: Review
  outcome: ExplainedDecision
  children: ReactNode
}): ReactNode {
  const { ranked, picked, excluded, wanted = picked, warnings, columns } = outcome
  const unasked = columns.filter(({ isImplicit }) => isImplicit).map(({ name }) => name)
  return (
    <div className="placement-summary stack">
      <div className="row">
        <div className="fill">
          <h3>{describeDecision(outcome, review)}</h3>
          <p className="muted">
            {picked.toLocaleString('en')} of {countedWithCommas(ranked.length + excluded.length, 'cluster')}.
            {describeChange(outcome)}
          </p>
        </div>
        {children}
      </div>
      <NotChecked notChecked={review.notChecked} />
      {wanted > picked && (
        <Callout kind="warning">
          {countedWithCommas(wanted - picked, 'decision')} unscheduled: numberOfClusters is {wanted}, and too
          few clusters pass.
        </Callout>
      )}
      {warnings.map((text) => (
        <ExpiryWarning key={text} text={text} />
      ))}
      {unasked.length > 0 && (
        <Callout kind="info">
          Additive mode adds {unasked.join(' and ')} unasked.
          {unasked.includes('Steady') && ' Steady gives 100 to the clusters picked now.'}
          {unasked.includes('Balance') && ' Balance favours those that other Placements use least.'} Weight 0
          or <code>mode: Exact</code> turns that off.
        </Callout>
      )}
    </div>
  )
}
