import { type ReactNode, useState } from 'react'
import type { FleetReport } from '../../../fleet/report.ts'
import { Answered } from '../../controls/answered.tsx'
import { Button } from '../../controls/button.tsx'
import { Callout } from '../../controls/callout.tsx'
import { EmptyState } from '../../controls/empty-state.tsx'
import { ManualLink } from '../../controls/manual-link.tsx'
import { Prose } from '../../controls/prose.tsx'
import { openDialog } from '../../store/dialogs.ts'
import { showInScript } from '../actions.ts'
import type { Opened } from './cluster-card.tsx'
import { FleetPicture } from './fleet-picture.tsx'
import { LiveDialog } from './live-dialog.tsx'
import { StepDialog } from './step-dialog.tsx'
import { useFleet, useFleetRequest } from './use-fleet.ts'
import './fleet.css'

function Findings({ report: { findings, stoppedEarly } }: { report: FleetReport }): ReactNode {
  return (
    <section className="fleet-findings" aria-label="Findings across operations">
      {findings.map(({ id, operation, message, range }) => (
        <Callout key={message} kind="warning">
          <p>
            <Prose text={message} />
          </p>
          <div className="problem-actions">
            <Button variant="link" onClick={() => showInScript(operation, range)}>
              {range ? `${operation}, line ${range.start.line}` : operation}
            </Button>
            <ManualLink to={`fleet.html#${id}`}>{id}</ManualLink>
          </div>
        </Callout>
      ))}
      {stoppedEarly && (
        <Callout kind="error">
          A script ran out of time, so its other calls were not run and count as failed.
        </Callout>
      )}
    </section>
  )
}

function NoFleet({ reason }: { reason: string }): ReactNode {
  return (
    <EmptyState title="The fleet cannot run yet">
      <p>
        <Prose text={reason} />
      </p>
      <Button onClick={() => openDialog('start')}>Paste a resource</Button>
    </EmptyState>
  )
}

export function FleetTab(): ReactNode {
  const request = useFleetRequest()
  const answer = useFleet()
  const [opened, setOpened] = useState<Opened>()
  const close = (): void => setOpened(undefined)
  return (
    <div className="fleet">
      <Answered answer={answer}>
        {(report) =>
          'error' in report ? (
            <NoFleet reason={report.error} />
          ) : (
            <>
              {(report.findings.length > 0 || report.stoppedEarly) && <Findings report={report} />}
              <FleetPicture request={request} report={report} onOpen={setOpened} />
              {opened?.operation && <StepDialog request={request} address={opened} onClose={close} />}
              {opened && !opened.operation && (
                <LiveDialog
                  request={request}
                  cluster={opened.cluster}
                  summary={report.clusters[opened.cluster]}
                  stale={answer.stale}
                  onClose={close}
                />
              )}
            </>
          )
        }
      </Answered>
    </div>
  )
}
