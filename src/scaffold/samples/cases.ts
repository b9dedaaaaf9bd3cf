import { sampleObject } from '../../inspect/generate/generate.ts'
import { loadChain } from '../../karmada/chain/chain.ts'
import type { Scripts } from '../../karmada/model.ts'
import type { Operation } from '../../karmada/operations.ts'
import type { Args, StatusItem } from '../../karmada/types.ts'
import { getIn, type JsonObject } from '../../kube/json.ts'
import { generationOf, mapAt, withMetadata, without, withoutAt, withStatus } from '../../kube/objects.ts'
import { withoutServerState } from '../../policy/manifest.ts'
import { isHealthy } from '../health/choose.ts'
import type { Resource } from '../resource.ts'
import type { Survey } from '../survey.ts'
import { asPropagated, halved, withHealth } from './objects.ts'

/** A test case to be, before it has a result. */
interface PlannedCase {
  name: string
  operation: Operation
  args: Args
  /** The answer that the name promises. */
  healthy?: boolean
}

interface Plan {
  /** The sample inputs. */
  args: Required<Args>
  planned: PlannedCase[]
  /** Whether a pasted object had to be changed to make a healthy sample. */
  wasMended: boolean
}

export async function planCases(resource: Resource, survey: Survey, scripts: Scripts): Promise<Plan> {
  const { target, objects, crd = '' } = resource
  const draft = { name: '', target, scripts }
  const chain = await loadChain({ customizations: [draft] }, target)
  const looksWell = (object: JsonObject): boolean => isHealthy(scripts.InterpretHealth, object)
  const pasted = objects.map(({ object, label, marked }) => {
    const live = asPropagated(object, resource)
    return { live, label, healthy: marked ?? looksWell(live) }
  })
  const given =
    (pasted.find(({ healthy }) => healthy) ?? pasted[0])?.live ??
    asPropagated(await sampleObject({ draft, installed: [], calls: [], objects: [], crd }), resource)
  const observed = looksWell(given) ? given : withHealth(given, survey, true)
  const failing = withHealth(observed, survey, false)
  const fresh = withMetadata(withStatus(observed, undefined), { generation: 1 })
  const behind = withMetadata(observed, { generation: generationOf(observed) + 1 })
  const annotations = mapAt(given, 'metadata', 'annotations')
  const own = without(
    annotations,
    Object.keys(annotations).filter((key) => key.includes('karmada.io/')),
  )
  const bare = withoutServerState({ ...given, metadata: without(mapAt(given, 'metadata'), ['annotations']) })
  const desired = withMetadata(bare, {
    generation: generationOf(given),
    ...(Object.keys(own).length > 0 && { annotations: own }),
  })

  const count = survey.workload.replicas && getIn(desired, survey.workload.replicas.keys)
  const itemFor = (index: 0 | 1, object: JsonObject): StatusItem => {
    const member = count ? halved(object, index, survey) : object
    const status = chain.call('InterpretStatus', { observed: member }).results?.status ?? member.status
    return {
      clusterName: `member${index + 1}`,
      status,
      applied: true,
      health: looksWell(object) ? 'Healthy' : 'Unhealthy',
    }
  }
  const first = itemFor(0, observed)
  // A cluster whose share is 0 has no item.
  const items = count === 1 ? [first] : [first, itemFor(1, observed)]
  const replicas = count === 2 ? 1 : 2

  const plan = (operation: Operation, name: string, args: Args, healthy?: boolean): PlannedCase => ({
    name,
    operation,
    args,
    healthy,
  })
  const judging = (name: string, object: JsonObject, healthy: boolean): PlannedCase =>
    plan('InterpretHealth', `${healthy ? '' : 'not '}healthy ${name}`, { observed: object }, healthy)
  const aggregating = (name: string, items?: StatusItem[]): PlannedCase =>
    plan('AggregateStatus', name, { desired, items })
  const planned = [
    plan('Retain', 'keeps what the member set', {
      desired: withoutAt(withoutServerState(desired), ['spec'], survey.retained.keys),
      observed,
    }),
    plan('InterpretReplica', 'reads the replica count', { desired }),
    plan('InterpretComponent', 'lists the components', { desired }),
    plan('ReviseReplica', `scales to ${replicas}`, { desired, replicas }),
    plan('InterpretStatus', 'reflects a healthy object', { observed }),
    plan('InterpretStatus', 'reflects an object that was just created', { observed: fresh }),
    aggregating('every cluster is healthy', items),
    ...(looksWell(failing) ? [] : [aggregating('one cluster is failing', [first, itemFor(1, failing)])]),
    aggregating('one cluster has not reported', [first, { clusterName: 'member2', health: 'Unknown' }]),
    ...(resource.generation
      ? [aggregating('one cluster is a generation behind', [first, itemFor(1, behind)])]
      : []),
    aggregating('no clusters yet'),
    ...(observed === given && pasted.length > 0 ? [] : [judging('when ready', observed, true)]),
    ...pasted.map(({ live, label, healthy }) =>
      judging(`as pasted: ${label.replaceAll('`', '')}`, live, healthy),
    ),
    judging('when failing', failing, false),
    judging('when just created', fresh, false),
    judging('when a generation behind', behind, false),
    plan('InterpretDependency', 'lists the dependencies', { desired }),
  ]
  return {
    args: { desired, observed, items, replicas },
    planned,
    wasMended: observed !== given && pasted.length > 0,
  }
}
