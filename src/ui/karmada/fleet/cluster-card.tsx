import { dequal } from 'dequal/lite'
import { FilePenLine, X } from 'lucide-react'
import { memo, type ReactNode } from 'react'
import type { ClusterSummary } from '../../../fleet/report.ts'
import { type Member, type MemberState, memberStates } from '../../../karmada/model.ts'
import type { Operation } from '../../../karmada/operations.ts'
import { IconButton } from '../../controls/button.tsx'
import { updateWithUndo } from '../../store/notices.ts'
import { StepButton } from './step-button.tsx'
import { editMember, getMembers } from './use-fleet.ts'

const stateLabels: Record<MemberState, string> = {
  healthy: 'Healthy',
  'just-created': 'Just created',
  'not-applied': 'Not applied',
  behind: 'Behind (1 generation)',
}

/** A binding's counts are int32. */
const MAX_REPLICAS = 2 ** 31 - 1

const countFrom = (text: string): number | undefined =>
  text === '' ? undefined : Math.min(Math.max(Math.trunc(Number(text)), 0), MAX_REPLICAS)

/** What the fleet shows in a dialog: a step, or without `operation` a cluster's live object. */
export type Opened = { operation: Operation; cluster?: number } | { operation?: undefined; cluster: number }

interface ClusterCardProps {
  index: number
  member: Member
  /** Absent until the fleet has run with this member. */
  summary?: ClusterSummary
  flagged: Operation[]
  onOpen: (opened: Opened) => void
}

function Standing({ summary, member }: Pick<ClusterCardProps, 'summary' | 'member'>): ReactNode {
  const standing = summary?.liveProblem ? 'Unreadable' : summary?.standing
  const tone = standing === 'Healthy' ? 'ok' : standing === 'Unhealthy' || summary?.liveProblem ? 'error' : ''
  return (
    <p className="fleet-standing">
      <span className={`fleet-badge ${tone}`}>{standing ?? '…'}</span>
      {member.live?.trim() && <span className="muted">edited</span>}
    </p>
  )
}

export const ClusterCard = memo(function ClusterCard({
  index,
  member,
  summary,
  flagged,
  onOpen,
}: ClusterCardProps): ReactNode {
  const { name, state, replicas } = member
  const remove = (): void =>
    updateWithUndo('karmada', { members: getMembers().toSpliced(index, 1) }, `Removed ${name}.`)
  return (
    <li className="fleet-card" aria-label={name}>
      <div className="fleet-heading">
        <h4>{name}</h4>
        <IconButton
          icon={FilePenLine}
          label={`Edit the live object of ${name}`}
          onClick={() => onOpen({ cluster: index })}
        />
        <IconButton icon={X} label={`Remove ${name}`} onClick={remove} />
      </div>
      <div className="fleet-settings">
        <select
          className="field"
          aria-label={`State of ${name}`}
          value={state}
          onChange={({ target }) => editMember(index, { state: target.value as MemberState })}
        >
          {memberStates.map((option) => (
            <option key={option} value={option}>
              {stateLabels[option]}
            </option>
          ))}
        </select>
        <label>
          Replicas
          <input
            className="field"
            type="number"
            min={0}
            aria-label={`Replicas of ${name}`}
            title="Leave it empty for an even share"
            placeholder={summary && String(summary.replicas)}
            value={replicas ?? ''}
            onChange={({ target }) => editMember(index, { replicas: countFrom(target.value) })}
          />
        </label>
      </div>
      <div className="fleet-steps">
        {summary?.steps.map((step) => (
          <StepButton
            key={step.operation}
            step={step}
            cluster={name}
            flagged={flagged.includes(step.operation)}
            onOpen={() => onOpen({ operation: step.operation, cluster: index })}
          />
        ))}
      </div>
      <Standing summary={summary} member={member} />
    </li>
  )
}, dequal)
