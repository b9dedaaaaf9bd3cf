import { Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import type { FleetRequest } from '../../../fleet/fleet.ts'
import { MAX_MEMBERS, withNewMember } from '../../../fleet/members.ts'
import type { FleetReport, StepSummary } from '../../../fleet/report.ts'
import { Button } from '../../controls/button.tsx'
import { CodeBlock } from '../../controls/code-block.tsx'
import { usePaged } from '../../controls/paged.tsx'
import { updateWorkspace } from '../../store/workspaces.ts'
import { ClusterCard, type Opened } from './cluster-card.tsx'
import { StepButton } from './step-button.tsx'

interface FleetPictureProps {
  request: FleetRequest
  report: FleetReport
  onOpen: (opened: Opened) => void
}

function describeSplit({ members }: FleetRequest, { replicas, clusters }: FleetReport): string {
  const assigned = clusters.reduce((sum, cluster) => sum + cluster.replicas, 0)
  if (assigned !== replicas) return `${assigned} of ${replicas} replicas assigned`
  if (replicas === 0) return 'no replicas to divide'
  const isEven = members.every((member) => member.replicas === undefined)
  return `${replicas} ${replicas === 1 ? 'replica' : 'replicas'}${isEven ? ', split evenly' : ''}`
}

export function FleetPicture({ request, report, onOpen }: FleetPictureProps): ReactNode {
  const { members, scripts, componentGate = false } = request
  const { template, clusters, aggregate, status, findings } = report
  const { shown, more } = usePaged(members, 24)
  const flagged = findings.map(({ operation }) => operation)
  const stepButton = (step: StepSummary): ReactNode => (
    <StepButton
      key={step.operation}
      step={step}
      flagged={flagged.includes(step.operation)}
      onOpen={() => onOpen({ operation: step.operation })}
    />
  )
  return (
    <div className="fleet-picture">
      <section className="fleet-card" aria-label="Template">
        <div className="fleet-heading">
          <h3>Template</h3>
          <span className="fleet-caption">
            {template.kind} {template.name}, generation {template.generation}
          </span>
        </div>
        <div className="fleet-steps">{template.steps.map(stepButton)}</div>
        {scripts.InterpretComponent && (
          <label className="fleet-gate">
            <input
              type="checkbox"
              checked={componentGate}
              onChange={({ target }) => updateWorkspace('karmada', { componentGate: target.checked })}
            />
            MultiplePodTemplatesScheduling is on
          </label>
        )}
      </section>

      <section className="fleet-members" aria-label="Clusters">
        <div className="fleet-heading">
          <h3>Clusters</h3>
          <span className="fleet-caption">{describeSplit(request, report)}</span>
          <Button
            variant="quiet"
            icon={Plus}
            disabled={members.length >= MAX_MEMBERS}
            onClick={() => updateWorkspace('karmada', { members: withNewMember(members) })}
          >
            Add cluster
          </Button>
        </div>
        <ul>
          {shown.map((member, index) => (
            <ClusterCard
              key={index}
              index={index}
              member={member}
              summary={clusters[index]}
              flagged={flagged}
              onOpen={onOpen}
            />
          ))}
        </ul>
        {more}
        <p className="fleet-note">Rulepad does not imitate Karmada’s scheduler: you set the counts.</p>
      </section>

      <section className="fleet-card" aria-label="Aggregated result">
        <div className="fleet-heading">
          <h3>Aggregated result</h3>
          <span className="fleet-caption">the template’s status afterwards</span>
        </div>
        <div className="fleet-steps">{stepButton(aggregate)}</div>
        {status ? (
          <CodeBlock language="yaml" text={status} />
        ) : (
          <p className="fleet-note">The template has no status.</p>
        )}
      </section>
    </div>
  )
}
