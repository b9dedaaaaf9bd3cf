import { inState } from '../fleet/live.ts'
import { generationOf, mapAt, pruned, TEMPLATE_GENERATION, withMetadata, without } from '../fleet/manifest.ts'
import type { Scripts } from '../karmada/model.ts'
import type { Operation } from '../karmada/operations.ts'
import { runScript } from '../karmada/run.ts'
import type { Args, StatusItem } from '../karmada/types.ts'
import { getIn, type JsonObject } from '../kube/json.ts'
import { child } from './fields.ts'
import type { Resource } from './resource.ts'
import { baseObject, withHealth } from './sample-objects.ts'
import { sampleOf } from './schema-sample.ts'
import type { Survey } from './survey.ts'

/** A test case to be, before it has a result. */
export interface PlannedCase {
  name: string
  operation: Operation
  args: Args
  /** The answer that the name promises. */
  healthy?: boolean
}

export interface Trials {
  /** The sample inputs. */
  args: Required<Args>
  trials: PlannedCase[]
  /** Whether the pasted object had to be changed to make a healthy sample. */
  wasMended: boolean
}

/** What a member cluster would hold: Karmada notes there which generation of the template it has. */
const asPropagated = (object: JsonObject): JsonObject =>
  withMetadata(object, {
    generation: generationOf(object),
    annotations: {
      ...mapAt(object, 'metadata', 'annotations'),
      [TEMPLATE_GENERATION]: String(generationOf(object)),
    },
  })

function retainTrial(
  { spec }: Resource,
  { memberFields }: Survey,
  desired: JsonObject,
  observed: JsonObject,
): PlannedCase {
  const own = memberFields.map((key) => {
    const value = getIn(observed, ['spec', key]) ?? sampleOf(child(spec, key).schema)
    return [key, typeof value === 'boolean' ? true : value]
  })
  const args = {
    desired: { ...pruned(desired), spec: without(mapAt(desired, 'spec'), memberFields) },
    observed: { ...observed, spec: { ...mapAt(observed, 'spec'), ...Object.fromEntries(own) } },
  }
  return { name: 'keeps what the member set', operation: 'Retain', args }
}

export function trialsFor(resource: Resource, survey: Survey, scripts: Scripts): Trials {
  const isHealthy = (observed: JsonObject): boolean =>
    !scripts.InterpretHealth ||
    runScript('InterpretHealth', scripts.InterpretHealth, { observed }).results?.healthy === true
  const itemFor = (clusterName: string, observed: JsonObject): StatusItem => ({
    clusterName,
    status: scripts.InterpretStatus
      ? runScript('InterpretStatus', scripts.InterpretStatus, { observed }).results?.status
      : observed.status,
    applied: true,
    health: isHealthy(observed) ? 'Healthy' : 'Unhealthy',
  })

  const base = baseObject(resource, survey)
  const observedGeneration = Number(getIn(base, ['status', 'observedGeneration']))
  const isCounted = getIn(base, ['metadata', 'generation']) !== undefined || !survey.status.generation
  const counted = isCounted ? base : withMetadata(base, { generation: observedGeneration || 1 })
  const given = survey.status.generation
    ? asPropagated(counted)
    : withMetadata(counted, { generation: generationOf(counted) })
  const observed = isHealthy(given) ? given : withHealth(given, resource, survey, true)
  const wasMended = observed !== given && resource.object !== undefined
  const failing = wasMended && given.status ? given : withHealth(observed, resource, survey, false)
  const [fresh, behind] = [inState(observed, 'just-created'), inState(observed, 'behind')]
  const desired = withMetadata(pruned(base), { generation: generationOf(given) })
  const count = Number(getIn(desired, survey.workload.replicas?.keys ?? ['spec', 'replicas']))
  const replicas = count === 2 ? 1 : 2
  const [first, second] = [itemFor('member1', observed), itemFor('member2', observed)]
  const aggregating = (name: string, items?: StatusItem[]): PlannedCase => ({
    name,
    operation: 'AggregateStatus',
    args: { desired, items },
  })
  const judging = (name: string, object: JsonObject, healthy: boolean): PlannedCase => ({
    name,
    operation: 'InterpretHealth',
    args: { observed: object },
    healthy,
  })

  const trials: PlannedCase[] = [
    retainTrial(resource, survey, desired, observed),
    { name: 'reads the replica count', operation: 'InterpretReplica', args: { desired } },
    { name: 'lists the components', operation: 'InterpretComponent', args: { desired } },
    { name: `scales to ${replicas}`, operation: 'ReviseReplica', args: { desired, replicas } },
    { name: 'reflects a healthy object', operation: 'InterpretStatus', args: { observed } },
    {
      name: 'reflects an object that was just created',
      operation: 'InterpretStatus',
      args: { observed: fresh },
    },
    aggregating('two healthy clusters', [first, second]),
    aggregating('one cluster has not reported', [first, { clusterName: 'member2', health: 'Unknown' }]),
    ...(survey.status.generation
      ? [aggregating('one cluster is a generation behind', [first, itemFor('member2', behind)])]
      : []),
    aggregating('no clusters yet'),
    judging('healthy when ready', observed, true),
    judging(failing === given ? 'not healthy as it was pasted' : 'not healthy when failing', failing, false),
    judging('not healthy when just created', fresh, false),
    judging('not healthy when a generation behind', behind, false),
    { name: 'lists the dependencies', operation: 'InterpretDependency', args: { desired } },
  ]
  return { args: { desired, observed, items: [first, second], replicas }, trials, wasMended }
}
