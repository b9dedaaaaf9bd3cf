import { dequal } from 'dequal/lite'
import { memo, type ReactNode, useState } from 'react'
import type { Address } from '../../../fleet/picture/detail.ts'
import type { Arrow, ClusterPicture, Picture } from '../../../fleet/picture/picture.ts'
import type { Draft } from '../../../karmada/model.ts'
import type { Shown } from '../../../worker/engines/fleet.ts'
import { CodeBlock } from '../../controls/code/code-block.tsx'
import { DiffView, hasChanges } from '../../controls/code/diff-view.tsx'
import { Scrollable } from '../../controls/layout/pane.tsx'
import { Mark, type MarkKind } from '../../controls/messages/mark.tsx'
import { Prose } from '../../controls/messages/prose.tsx'
import { usePaged } from '../../controls/paged.tsx'
import { CallDialog } from './call-dialog.tsx'

const MAX_CHANGES = 4

const shortNames: Record<Arrow['operation'], string> = {
  InterpretReplica: 'Replica',
  InterpretComponent: 'Component',
  InterpretDependency: 'Dependency',
  ReviseReplica: 'Revise',
  Retain: 'Retain',
  InterpretStatus: 'Status',
  InterpretHealth: 'Health',
  AggregateStatus: 'Aggregate',
}

interface FlowProps {
  direction: 'down' | 'up'
  arrows: Arrow[]
  cluster?: string
  onOpen: (address: Address) => void
}

/** One arrow of the diagram, with its operations along it. Those that ran at this step stand out. */
function Flow({ direction, arrows, cluster, onOpen }: FlowProps): ReactNode {
  const state = arrows.some(({ outcome }) => outcome === 'failed')
    ? 'failed'
    : arrows.some(({ isNew }) => isNew)
      ? 'new'
      : ''
  return (
    <div className={`flow ${direction} ${state}`}>
      {arrows.map(({ operation, outcome, text, isNew }) => {
        const when = outcome === 'idle' || isNew ? '' : ', at an earlier step'
        const name = `${operation}${cluster === undefined ? '' : ` in ${cluster}`}: ${text}${when}`
        return (
          <button
            key={operation}
            type="button"
            className={`flow-call ${outcome} ${isNew ? 'new' : ''}`}
            aria-label={name}
            title={name}
            onClick={() => onOpen({ operation, cluster })}
          >
            <span>{shortNames[operation]}</span>
            <span className="flow-result clipped">{text}</span>
          </button>
        )
      })}
    </div>
  )
}

function Changes({ changes }: { changes: string[] }): ReactNode {
  const hidden = changes.length > MAX_CHANGES ? changes.length - MAX_CHANGES + 1 : 0
  return (
    changes.length > 0 && (
      <ul className="node-changes" aria-label="Changed at this step">
        {changes.slice(0, changes.length - hidden).map((change) => (
          <li key={change}>{change}</li>
        ))}
        {hidden > 0 && <li>and {hidden} more</li>}
      </ul>
    )
  )
}

const standingMarks: Record<ClusterPicture['standing'], MarkKind> = {
  Healthy: 'ok',
  Unhealthy: 'warning',
  Unknown: 'unchecked',
  'Not applied': 'error',
  'No Work': 'unset',
}

const ClusterColumn = memo(function ClusterColumn({
  cluster,
  onOpen,
}: { cluster: ClusterPicture } & Pick<FlowProps, 'onOpen'>): ReactNode {
  const { name, replicas, standing, isStale, hasObject, leftOut, down, up, changes } = cluster
  const isAbsent = standing === 'No Work' && !hasObject
  return (
    <li aria-label={name} className={isAbsent ? 'absent' : undefined}>
      <Flow direction="down" arrows={down} cluster={name} onOpen={onOpen} />
      <Flow direction="up" arrows={up} cluster={name} onOpen={onOpen} />
      <div className="node">
        <button
          type="button"
          className="node-title"
          title={isAbsent ? undefined : `Show the manifest and the object of ${name}`}
          disabled={isAbsent}
          onClick={() => onOpen({ cluster: name })}
        >
          <strong>{name}</strong>
          {replicas !== undefined && <span className="caption">gets {replicas}</span>}
        </button>
        <p className="node-standing">
          <Mark kind={isStale ? 'error' : standingMarks[standing]} />
          {standing}
          {isStale && ', stale'}
        </p>
        {leftOut && (
          <p className="node-changes">
            <Prose text={`Left out: ${leftOut}.`} />
          </p>
        )}
        <Changes changes={changes} />
      </div>
    </li>
  )
}, dequal)

const isStuck = ({ down, up, standing }: ClusterPicture): boolean =>
  standing === 'Not applied' || [...down, ...up].some(({ outcome }) => outcome === 'failed')

const PAGE = 12

interface DiagramProps {
  picture: Picture
  shown: Shown
  /** The customizations that came with an incident. */
  pasted?: Draft[]
}

export function Diagram({ picture, shown, pasted = [] }: DiagramProps): ReactNode {
  const { template, down, up, binding, dependencies, clusters } = picture
  const [opened, open] = useState<Address>()
  // In a fleet too large to draw at once, what is stuck and then what changed come first.
  const urgency = (cluster: ClusterPicture): number =>
    isStuck(cluster) ? 2 : Math.sign(cluster.changes.length)
  const { shown: drawn, more } = usePaged(
    clusters.length > PAGE ? clusters.toSorted((a, b) => urgency(b) - urgency(a)) : clusters,
    PAGE,
  )
  return (
    <div className="diagram">
      <section className="node" aria-label="Template">
        <p className="node-title">
          <strong>Template</strong>
          <span className="caption">{template.title}</span>
        </p>
        <Changes changes={template.changes} />
        <Scrollable className="node-status" aria-label="Status of the template">
          {hasChanges(template.status) ? (
            <DiffView lines={template.status} />
          ) : (
            <CodeBlock
              language="yaml"
              text={template.status.map(({ text }) => text).join('\n') || '# no status'}
            />
          )}
        </Scrollable>
      </section>
      <div className="diagram-flows">
        <Flow direction="down" arrows={down} onOpen={open} />
        <Flow direction="up" arrows={up} onOpen={open} />
      </div>
      <section className={`node ${binding ? '' : 'absent'}`} aria-label="Binding">
        <p className="node-title">
          <strong>Binding</strong>
          <span className="caption">{binding?.title ?? 'none'}</span>
        </p>
        {dependencies.length > 0 && <p className="node-standing muted">With it: {dependencies.join(', ')}</p>}
        {binding?.ties.map((tie) => (
          <p key={tie} className="node-standing muted">
            {tie} tie for a replica. Karmada may give it to any of them.
          </p>
        ))}
        <Changes changes={binding?.changes ?? []} />
      </section>
      <ul className="diagram-clusters" aria-label="Clusters">
        {drawn.map((cluster) => (
          <ClusterColumn key={cluster.name} cluster={cluster} onOpen={open} />
        ))}
      </ul>
      {more}
      {opened && (
        <CallDialog shown={shown} address={opened} pasted={pasted} onClose={() => open(undefined)} />
      )}
    </div>
  )
}
