import type { ReactNode } from 'react'
import { counted } from '../../text/words.ts'
import type { CrdFinding } from '../../views/crd/findings.ts'
import type { CrdReview, StoredObject } from '../../views/crd/review.ts'
import { Button } from '../controls/button.tsx'
import { DiffView, hasChanges } from '../controls/code/diff-view.tsx'
import { CopyButton } from '../controls/copy-button.tsx'
import { Answered } from '../controls/messages/answered.tsx'
import { EmptyState } from '../controls/messages/empty-state.tsx'
import { Mark } from '../controls/messages/mark.tsx'
import { FoldedNotChecked } from '../controls/messages/not-checked.tsx'
import { Prose } from '../controls/messages/prose.tsx'
import { usePaged } from '../controls/paged.tsx'
import { FieldName } from './field-name.tsx'
import { ProblemActions } from './problems.tsx'
import { inputTitles, showIn, useReview } from './state.ts'
import { Headline } from './verdict.tsx'

function Message({ finding }: { finding: CrdFinding }): ReactNode {
  const { severity, place, object, field, message, range } = finding
  const [sentence, ...quoted] = message.split('\n')
  return (
    <li>
      <Mark kind={severity} label={severity} />
      <div>
        {object && <strong>{object} </strong>}
        {field && <FieldName path={field} />}
        <p>{field ? sentence : <Prose text={sentence ?? ''} />}</p>
        {quoted.length > 0 && <pre>{quoted.join('\n')}</pre>}
        <span className="problem-actions">
          <Button variant="link" onClick={() => showIn(place, range)}>
            {inputTitles[place]}
            {range && `, line ${range.start.line}`}
          </Button>
          <ProblemActions finding={finding} />
        </span>
      </div>
    </li>
  )
}

function Messages({ findings }: { findings: CrdFinding[] }): ReactNode {
  const { shown, more } = usePaged(findings, 20)
  if (shown.length === 0) return null
  return (
    <>
      <ul className="crd-messages">
        {shown.map((finding, index) => (
          <Message key={index} finding={finding} />
        ))}
      </ul>
      {more}
    </>
  )
}

function Stored({ title, diff }: StoredObject): ReactNode {
  const stored = diff.filter(({ change }) => change !== 'removed').map(({ text }) => `${text}\n`)
  const isChanged = hasChanges(diff)
  return (
    <>
      <div className="crd-heading">
        <h3>{title}</h3>
        <span className="caption">{isChanged ? 'pruned and defaulted' : 'unchanged'}</span>
        <CopyButton variant="quiet" text={stored.join('')} />
      </div>
      <DiffView lines={diff} />
    </>
  )
}

function Answer({ review }: { review: CrdReview }): ReactNode {
  const { verdict, findings, notChecked, stored, counts } = review
  const rules = review.tables.flatMap(({ rows }) => rows)
  const ran = rules.filter(({ status }) => status === 'passed' || status === 'forgiven')
  const unshown = counts.objects - counts.refusedObjects - stored.length
  // With an accepted object, the question was about the object.
  const aside = findings.filter(({ place }) => verdict === 'stored' && place === 'crd')
  if (verdict === 'no-crd') {
    return (
      <EmptyState title="No CRD yet">
        <p>
          Paste one to see whether the API server would accept it, and what it would do with your objects.
        </p>
      </EmptyState>
    )
  }
  return (
    <>
      <p className="crd-heading">
        <Headline review={review} />
      </p>
      {verdict === 'stored' && rules.length > 0 && (
        <p className="crd-coverage muted">
          {ran.length} of {counted(rules.length, 'rule')} ran.
        </p>
      )}
      <div className="crd-coverage">
        <FoldedNotChecked notChecked={notChecked} />
      </div>
      <Messages findings={findings.filter((finding) => !aside.includes(finding))} />
      {findings.some(({ id, place }) => id === 'unknown-field' && place !== 'old') && (
        <p className="crd-note caption">
          kubectl refuses unknown fields unless run with <code>--validate=warn</code>.
        </p>
      )}
      {stored.map(({ title, diff }, index) => (
        <Stored key={index} title={counts.objects > 1 ? title : 'As stored'} diff={diff} />
      ))}
      {unshown > 0 && <p className="padded muted">{unshown} more are accepted and not shown.</p>}
      {aside.length > 0 && (
        <details className="crd-aside">
          <summary>{counted(aside.length, 'remark')} on the CRD itself</summary>
          <Messages findings={aside} />
        </details>
      )}
      {verdict === 'crd-accepted' && (
        <p className="padded muted">Paste an object to see how it would be stored.</p>
      )}
    </>
  )
}

export function ResultPanel(): ReactNode {
  return <Answered answer={useReview()}>{(review) => <Answer review={review} />}</Answered>
}
