import type { ReactNode } from 'react'
import type { Claim, ConflictReport } from '../../../karmada/customization/conflict-report.ts'
import { operationNames } from '../../../karmada/operations.ts'
import { describeDiagnostic, type Fix, isError } from '../../../text/diagnostic.ts'
import { applyEdits } from '../../../text/edits.ts'
import { counted } from '../../../text/words.ts'
import type { InstalledReview } from '../../../worker/engines/customization.ts'
import { CodeBlock } from '../../controls/code/code-block.tsx'
import { Callout } from '../../controls/messages/callout.tsx'
import { FixButton } from '../../controls/messages/fix-button.tsx'
import { Paragraph, Prose } from '../../controls/messages/prose.tsx'
import { usePaged } from '../../controls/paged.tsx'
import { updateWithUndo } from '../../store/notices.ts'
import { getWorkspace } from '../../store/workspaces.ts'

/** The editor marks the rest. */
const MAX_DOUBTS = 5

const nameOf = ({ name, isDraft }: Claim): string => (isDraft ? `${name} (yours)` : name)

interface ReportProps {
  review: InstalledReview
  stale: boolean
}

function mend({ title, edits }: Fix): void {
  updateWithUndo('karmada', { installed: applyEdits(getWorkspace('karmada').installed, edits) }, `${title}.`)
}

function Verdict({ review, stale }: ReportProps): ReactNode {
  const { report, count, diagnostics, refusals, notChecked, verdict } = review
  const error = diagnostics.find(isError)
  if (!report) {
    const reason = error && `The installed customizations cannot be read: ${describeDiagnostic(error)}`
    return (
      <Callout kind="unchecked">
        <strong>Not checked.</strong> <Prose text={reason ?? notChecked[0]?.message ?? ''} />{' '}
        <FixButton fix={error?.fix} stale={stale} apply={mend} />
      </Callout>
    )
  }
  const refusal = refusals.find(({ by }) => by === 'webhook') ?? refusals.find(isError)
  if (refusal) {
    return (
      <Callout kind="error">
        <p>
          {refusal.by === 'webhook' ? "Karmada's webhook" : 'The API server'} would refuse this customization:
        </p>
        <pre>{refusal.message}</pre>
      </Callout>
    )
  }
  const doubts = [
    ...[...refusals, ...diagnostics].map(describeDiagnostic),
    ...notChecked.map(({ message }) => message),
  ]
  return (
    <Callout kind={verdict.tone}>
      <p>
        Karmada's webhook would admit this customization
        {report.updates && ', as an update of the installed one with its name'}. It was compared with {count}{' '}
        installed{doubts.length > 0 ? ', but that may not be the whole story:' : '.'}
      </p>
      {doubts.slice(0, MAX_DOUBTS).map((doubt) => (
        <Paragraph key={doubt} text={doubt} />
      ))}
    </Callout>
  )
}

function Rivals({ conflict }: { conflict: ConflictReport['conflicts'][number] }): ReactNode {
  const { shown, more } = usePaged(conflict.rivals, 4)
  return (
    <li>
      <h4>
        {conflict.operation}{' '}
        <span className="muted">
          of {conflict.target.apiVersion} {conflict.target.kind}
        </span>
      </h4>
      <div className="rivals">
        {shown.map((claim, index) => (
          <div key={index} className="rival framed">
            <p>
              <strong>{nameOf(claim)}</strong>{' '}
              <span className="muted">{index === 0 ? 'runs' : 'is shadowed'}</span>
            </p>
            <CodeBlock language="lua" text={claim.script} />
          </div>
        ))}
      </div>
      {more}
    </li>
  )
}

function Conflicts({ report: { conflicts } }: { report: ConflictReport }): ReactNode {
  const { shown, more } = usePaged(conflicts, 10)
  if (conflicts.length === 0) return null
  return (
    <>
      <h3>{counted(conflicts.length, 'conflict')}</h3>
      <ul className="conflicts stack" aria-label="Conflicts">
        {shown.map((conflict, index) => (
          <Rivals key={index} conflict={conflict} />
        ))}
      </ul>
      {more}
    </>
  )
}

export function ConflictReportView({ review, stale }: ReportProps): ReactNode {
  const { report } = review
  return (
    <div className="padded stack">
      <Verdict review={review} stale={stale} />
      {report && (
        <>
          <Conflicts report={report} />
          <table className="table serving">
            <caption>Which customization serves this target</caption>
            <tbody>
              {operationNames.map((operation) => (
                <tr key={operation}>
                  <th scope="row">{operation}</th>
                  <td>
                    {report.serving[operation].map(nameOf).join(', ') || <span className="muted">none</span>}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </>
      )}
    </div>
  )
}
