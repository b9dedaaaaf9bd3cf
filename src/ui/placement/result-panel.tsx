import { type ReactNode, useState } from 'react'
import { verdictOf } from '../../text/verdict.ts'
import type { ExplainedDecision, PlacementReview } from '../../views/placement/review.ts'
import { Button } from '../controls/button.tsx'
import { Answered } from '../controls/messages/answered.tsx'
import { Callout } from '../controls/messages/callout.tsx'
import { EmptyState } from '../controls/messages/empty-state.tsx'
import { updateWorkspace } from '../store/workspaces.ts'
import { Clock } from './clock/clock.tsx'
import { Problems } from './problems.tsx'
import { Exclusions } from './ranking/exclusions.tsx'
import { PAGE_SIZE, Ranking } from './ranking/ranking.tsx'
import { showInResources, useReview } from './state.ts'
import { Summary } from './summary.tsx'

/** A slip such as `matchLabel` changes the decision, so the first ones stand beside it. */
const MAX_IN_RESULT = 2

function PlacementPicker({ placements, chosen }: PlacementReview): ReactNode {
  if (placements.length < 2) return null
  return (
    <label className="panel-head row">
      <span className="muted">Placement</span>
      <select
        className="field"
        value={chosen}
        onChange={(event) => updateWorkspace('placement', { placement: event.target.value })}
      >
        {placements.map((key) => (
          <option key={key} value={key}>
            {key}
          </option>
        ))}
      </select>
    </label>
  )
}

function Decision({ review, outcome }: { review: PlacementReview; outcome: ExplainedDecision }): ReactNode {
  const isLarge = review.clusterCount > PAGE_SIZE
  const { tone } = verdictOf(review)
  const [search, setSearch] = useState('')
  const isShown = (name: string): boolean => !isLarge || name.includes(search.trim().toLowerCase())
  return (
    <>
      <Clock marks={outcome.marks} />
      <Summary review={review} outcome={outcome}>
        {isLarge && (
          <input
            type="search"
            className="field"
            aria-label="Find a cluster"
            placeholder="Find a cluster"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
        )}
      </Summary>
      {review.findings.length > 0 && (
        <Problems findings={review.findings.slice(0, MAX_IN_RESULT)} notChecked={[]} />
      )}
      {outcome.ranked.length > 0 && <Ranking outcome={outcome} isShown={isShown} tone={tone} />}
      <Exclusions outcome={outcome} isShown={isShown} />
    </>
  )
}

function Explained(review: PlacementReview): ReactNode {
  const { failure, outcome, clusterCount } = review
  if (failure) {
    const { range } = failure
    return (
      <Callout padded kind={failure.isUnchecked ? 'unchecked' : 'error'}>
        <pre>{failure.message}</pre>
        {failure.advice && <p>{failure.advice}</p>}
        {range && (
          <Button variant="link" onClick={() => showInResources(range)}>
            Go to line {range.start.line}
          </Button>
        )}
      </Callout>
    )
  }
  if (!outcome) {
    return (
      <EmptyState title="No Placement yet" command="kubectl get placement NAME -n NAMESPACE -o yaml">
        <p>Add one to the resources to see which clusters it would pick, and why.</p>
      </EmptyState>
    )
  }
  if (clusterCount === 0) {
    return (
      <EmptyState
        title="No clusters yet"
        command="kubectl get managedclusters,addonplacementscores -A -o yaml"
      >
        <p>Add the ManagedClusters and their scores to the resources, after a line of three dashes.</p>
      </EmptyState>
    )
  }
  return <Decision review={review} outcome={outcome} />
}

export function ResultPanel(): ReactNode {
  return (
    <Answered answer={useReview()}>
      {(review) => (
        <div className="placement-result">
          <PlacementPicker {...review} />
          <Explained {...review} />
        </div>
      )}
    </Answered>
  )
}
