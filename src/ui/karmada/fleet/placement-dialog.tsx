import { Plus, X } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { MAX_CLUSTERS } from '../../../fleet/control-plane/limits.ts'
import { placementTypes, type StoredFleet } from '../../../fleet/stored.ts'
import type { PolicyReading } from '../../../fleet/stories/policy.ts'
import { call } from '../../../worker/call.ts'
import { Button, IconButton } from '../../controls/button.tsx'
import { Dialog } from '../../controls/layout/dialog.tsx'
import { Callout } from '../../controls/messages/callout.tsx'
import { Prose } from '../../controls/messages/prose.tsx'
import { updateWithUndo } from '../../store/notices.ts'
import { getWorkspace, updateWorkspace } from '../../store/workspaces.ts'

const MAX_WEIGHT = 2 ** 31 - 1

const typeNames = { Duplicated: 'Duplicated: each cluster runs all', Divided: 'Divided by weight' }

function withNewCluster(clusters: StoredFleet['clusters']): StoredFleet['clusters'] {
  const taken = new Set(clusters.map(({ name }) => name))
  let number = 1
  while (taken.has(`member${number}`)) number++
  return [...clusters, { name: `member${number}`, weight: 1 }]
}

function PastedPolicy({ fleet }: { fleet: StoredFleet }): ReactNode {
  const [reading, setReading] = useState<PolicyReading | { error: string }>()
  const read = async (text: string): Promise<void> => {
    const clusters = fleet.clusters.map(({ name }) => name)
    const outcome = await call('fleet', 'policy', { text, clusters })
    const answer = outcome.status === 'done' ? outcome.value : { error: outcome.message }
    setReading(text.trim() ? answer : undefined)
    if ('error' in answer) return
    const next = { ...(getWorkspace('karmada').fleet ?? fleet), ...answer.placement }
    updateWithUndo('karmada', { fleet: next }, 'The placement is the pasted policy’s.')
  }
  return (
    <>
      <textarea
        className="field"
        aria-label="PropagationPolicy"
        placeholder="Or paste a PropagationPolicy: kubectl get propagationpolicy NAME -o yaml"
        rows={3}
        spellCheck={false}
        onChange={({ target }) => read(target.value)}
      />
      <div role="status">
        {reading &&
          ('error' in reading ? (
            <Callout kind="error" text={reading.error} />
          ) : (
            <Callout kind="info">
              <p>The placement above was set from this policy. {reading.assumed.join(' ')}</p>
              {reading.ignored.length > 0 && <p>Ignored: {reading.ignored.join(', ')}.</p>}
            </Callout>
          ))}
      </div>
    </>
  )
}

export function PlacementDialog({ fleet, onClose }: { fleet: StoredFleet; onClose: () => void }): ReactNode {
  const { type, clusters } = fleet
  const edit = (change: Partial<StoredFleet>): void =>
    updateWorkspace('karmada', { fleet: { ...fleet, ...change } })
  const weigh = (index: number, name: string, typed: number): void =>
    edit({
      clusters: clusters.with(index, {
        name,
        weight: Math.min(Math.max(Math.trunc(typed) || 0, 0), MAX_WEIGHT),
      }),
    })
  const remove = (index: number, name: string): void =>
    updateWithUndo(
      'karmada',
      { fleet: { ...fleet, clusters: clusters.toSpliced(index, 1) } },
      `Removed ${name}.`,
    )
  const option = (key: 'propagateDeps' | 'componentGate', label: ReactNode): ReactNode => (
    <label className="fleet-option">
      <input
        type="checkbox"
        checked={fleet[key]}
        onChange={({ target }) => edit({ [key]: target.checked })}
      />
      <span>{label}</span>
    </label>
  )

  return (
    <Dialog
      title="Placement"
      description="Where the template goes at the start of the story."
      done
      onClose={onClose}
    >
      <fieldset className="row" aria-label="Replicas">
        {placementTypes.map((each) => (
          <label key={each} className="fleet-option">
            <input
              type="radio"
              name="placement"
              checked={each === type}
              onChange={() => edit({ type: each })}
            />
            {typeNames[each]}
          </label>
        ))}
      </fieldset>
      <ul className="fleet-weights" aria-label="Clusters">
        {clusters.map(({ name, weight }, index) => (
          <li key={index}>
            <span className="clipped" title={name}>
              {name}
            </span>
            {type === 'Divided' && (
              <input
                className="field"
                type="number"
                min={0}
                aria-label={`Weight of ${name}`}
                placeholder="0"
                value={weight || ''}
                onChange={({ target }) => weigh(index, name, target.valueAsNumber)}
              />
            )}
            <IconButton once icon={X} label={`Remove ${name}`} onClick={() => remove(index, name)} />
          </li>
        ))}
      </ul>
      <div className="row">
        <Button
          icon={Plus}
          disabled={clusters.length >= MAX_CLUSTERS}
          onClick={() => edit({ clusters: withNewCluster(clusters) })}
        >
          Add cluster
        </Button>
      </div>
      <div>
        {option('propagateDeps', <Prose text="Dependencies follow (`propagateDeps`)" />)}
        {option('componentGate', <Prose text="The `MultiplePodTemplatesScheduling` gate is on" />)}
      </div>
      <PastedPolicy fleet={fleet} />
    </Dialog>
  )
}
