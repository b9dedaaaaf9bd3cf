import type { Json } from '../../../kube/json.ts'
import { has } from '../../releases.ts'
import type { StatusItem } from '../../types.ts'
import { present, type Rule, type Rules, reports, typed } from './rule.ts'
import { aggregated } from './status.ts'

interface Phased {
  phase?: string
}

interface PodStatus extends Phased {
  conditions?: { type: string; status: string }[]
  containerStatuses?: { ready: boolean; state: Json }[]
  initContainerStatuses?: { ready: boolean; state: Json }[]
}

/** The first of `order` that a member is in. One that has not reported counts as Pending. */
function firstPhase(order: string, members: Phased[], items: StatusItem[] = []): string | undefined {
  const phases = [...members.map(({ phase }) => phase), members.length < items.length && 'Pending']
  return order.split(' ').find((phase) => phases.includes(phase))
}

export const podStatus: Rules = {
  AggregateStatus({ object, items, release }) {
    typed(object, 'Pod')
    if (!items && has(release, 'unplacedPodKeepsStatus'))
      return { aggregatedStatus: { ...object, status: object.status ?? {} } }
    const members = reports<PodStatus>(items, 'PodStatus')
    const states = (list: 'containerStatuses' | 'initContainerStatuses'): Json[] =>
      members.flatMap((member) => member[list] ?? []).map(({ ready, state }) => ({ ready, state }))
    const status = present({
      phase: firstPhase('Failed Pending Running Succeeded', members, items),
      containerStatuses: states('containerStatuses'),
      initContainerStatuses: has(release, 'aggregatesInitContainers') ? states('initContainerStatuses') : [],
    })
    return { aggregatedStatus: { ...object, status: typed(status, 'PodStatus') } }
  },

  InterpretHealth({ object }) {
    const { phase, conditions = [] } = typed<{ status: PodStatus }>(object, 'Pod').status
    const ready = conditions.find(({ type }) => type === 'Ready')?.status === 'True'
    return { healthy: phase === 'Succeeded' || (phase === 'Running' && ready) }
  },
}

export const aggregateVolume: Rule = (call) => {
  const members = reports<Phased>(call.items, 'VolumeStatus')
  const phase = firstPhase('Failed Pending Available Bound Released', members, call.items)
  return aggregated(call, { phase }, 'VolumeStatus')
}

export const claimStatus: Rules = {
  AggregateStatus(call) {
    const phases = reports<Phased>(call.items, 'VolumeStatus').map(({ phase = '' }) => phase)
    const phase = phases.includes('Lost') ? 'Lost' : (phases.findLast((each) => each !== 'Bound') ?? 'Bound')
    return aggregated(call, { phase }, 'VolumeStatus')
  },
  InterpretHealth: ({ kind, object }) => ({
    healthy: typed<{ status: Phased }>(object, kind).status.phase === 'Bound',
  }),
}
