import { healthyMember } from '../../inspect/search/explore.ts'
import { loadSubject } from '../../inspect/search/subject.ts'
import { generationAnnotation } from '../../karmada/chain/kinds.ts'
import type { Scripts } from '../../karmada/model.ts'
import type { Operation } from '../../karmada/operations.ts'
import { runScript } from '../../karmada/run.ts'
import type { Args, StatusItem } from '../../karmada/types.ts'
import { getIn, isObject, type JsonObject } from '../../kube/json.ts'
import {
  annotationsOf,
  mapAt,
  nameOf,
  only,
  withMetadata,
  withoutAt,
  withStatus,
} from '../../kube/objects.ts'
import { withoutServerState } from '../../policy/manifest.ts'
import {
  caughtUp,
  failingMembers,
  inProportion,
  laggingMember,
  propagated,
  withoutStatus,
} from '../../resource/members.ts'
import { signsIn } from '../../resource/signs.ts'
import type { Choices } from '../decisions.ts'
import { isHealthy } from '../health/write-health.ts'
import type { Kind } from '../kind.ts'
import { divisionOf } from '../spec/write-replicas.ts'
import { isKeyOfItem } from '../status/merges.ts'

/** A test case to be, before it has a result. Its name says what its input is. */
export interface PlannedCase {
  name: string
  operation: Operation
  args: Args
}

export interface Plan {
  /** The sample inputs. */
  args: Required<Args>
  /** The most telling first. */
  planned: PlannedCase[]
}

/** Of a status's fields that tell nothing of health, a case keeps this many. */
const MAX_OTHER_FIELDS = 6

/** As a member cluster would hold it. Its status stays as the user gave it, unless it has no generation to go by. */
const asMember = (object: JsonObject): JsonObject =>
  getIn(object, ['metadata', 'generation']) ? propagated(object) : caughtUp(propagated(object))

function templateOf(member: JsonObject): JsonObject {
  const generation = Number(annotationsOf(member)[generationAnnotation]) || 1
  const own = (part: string): JsonObject => {
    const map = mapAt(member, 'metadata', part)
    const keys = Object.keys(map).filter((key) => !key.includes('karmada.io/'))
    return keys.length > 0 ? { [part]: only(map, keys) } : {}
  }
  const bare = withoutAt(withoutServerState(member), ['metadata'], ['labels', 'annotations'])
  return withMetadata(bare, { generation, ...own('labels'), ...own('annotations') })
}

/** With the fields that tell of health or are required, and only a few of the others. */
function abridged(member: JsonObject, others: number, { status: field }: Kind): JsonObject {
  const { status } = member
  if (!isObject(status)) return member
  const telling = signsIn(status).flatMap(({ path, isSure }) => (isSure ? String(path[0]) : []))
  const kept = [
    ...telling,
    ...field.standingKeys,
    ...Object.keys(status).filter(isKeyOfItem),
    'observedGeneration',
  ]
  const plain = Object.keys(status).filter((key) => !kept.includes(key) && typeof status[key] !== 'object')
  return withStatus(member, only(status, [...kept, ...plain.slice(0, others)]))
}

export async function planCases(kind: Kind, scripts: Scripts, choices: Choices): Promise<Plan> {
  const { target, examples, crd, root } = kind
  const looksWell = (object: JsonObject): boolean => isHealthy(scripts.InterpretHealth, object)
  const wellExample = examples.find(({ object, marked }) => marked !== false && looksWell(object))
  const context = { draft: { name: '', target, scripts }, installed: [], calls: [], objects: [], crd }
  // It owes nothing to the user's objects, so it cannot contradict them.
  const well = asMember(wellExample?.object ?? healthyMember(await loadSubject(context)))
  const observed = wellExample || !examples[0] ? well : asMember(examples[0].object)
  const desired = templateOf(observed)
  const wellName = wellExample ? nameOf(well) : 'a made-up object'
  const name = examples.length > 0 ? nameOf(observed) : wellName
  const [failing = well] = failingMembers(well, root)
  const fresh = withMetadata(withoutStatus(well), { generation: 1 })

  const { count } = divisionOf(kind, choices)
  const total = count && getIn(templateOf(well), count.steps)
  const itemOf = (member: JsonObject, index: number): StatusItem => {
    const share = typeof total === 'number' ? Math.floor((total + 1 - index) / 2) : undefined
    const status = inProportion(mapAt(member, 'status'), Number(total), share)
    const script = scripts.InterpretStatus
    const reflected =
      script && runScript('InterpretStatus', script, { observed: { ...member, status } }).results?.status
    const health = looksWell(member) ? 'Healthy' : 'Unhealthy'
    return { clusterName: `member${index + 1}`, status: reflected ?? status, applied: true, health }
  }
  // A cluster whose share is 0 has no item.
  const copies = (member: JsonObject): JsonObject[] => (total === 1 ? [member] : [member, member])
  const aggregating = (
    title: string,
    members: JsonObject[],
    others = 0,
    more: StatusItem[] = [],
  ): PlannedCase => {
    const items = [...members.map((member, index) => itemOf(abridged(member, others, kind), index)), ...more]
    return { name: title, operation: 'AggregateStatus', args: { desired: templateOf(well), items } }
  }
  const judging = (title: string, object: JsonObject): PlannedCase => ({
    name: title,
    operation: 'InterpretHealth',
    args: { observed: object },
  })
  // No case records a verdict that the user has denied, or one that the draft has yet to ask about.
  const judged = examples.filter(({ object, marked }) =>
    marked === undefined ? wellExample : marked === looksWell(object),
  )
  const others = judged.filter((example) => example !== wellExample)
  const isTracked = looksWell(well) && !looksWell(laggingMember(well))
  const replicas = total === 2 ? 1 : 2

  const planned: PlannedCase[] = [
    judging(wellExample ? `${wellExample.name}, as given` : wellName, wellExample?.object ?? well),
    { name, operation: 'InterpretReplica', args: { desired } },
    { name, operation: 'InterpretComponent', args: { desired } },
    { name: `${name} scaled to ${replicas}`, operation: 'ReviseReplica', args: { desired, replicas } },
    { name, operation: 'InterpretDependency', args: { desired } },
    {
      name: `${name} from a bare template`,
      operation: 'Retain',
      args: { desired: { ...desired, spec: {} }, observed },
    },
    { name, operation: 'InterpretStatus', args: { observed } },
    aggregating(`${wellName} in every cluster`, copies(well), MAX_OTHER_FIELDS),
    ...others.slice(0, 2).map((example) => judging(`${example.name}, as given`, example.object)),
    ...(looksWell(failing) ? [] : [judging(`${wellName} with a failure in its status`, failing)]),
    judging(`${wellName} without a status`, fresh),
    ...(isTracked ? [judging(`${wellName} a generation behind`, laggingMember(well))] : []),
    ...(looksWell(failing) ? [] : [aggregating('a failure in the second cluster', [well, failing])]),
    aggregating('no report from the second cluster', [well], 0, [
      { clusterName: 'member2', health: 'Unknown' },
    ]),
    ...(kind.generation
      ? [aggregating('the second cluster a generation behind', [well, laggingMember(well)])]
      : []),
    { name: 'no clusters', operation: 'AggregateStatus', args: { desired } },
    ...others.slice(2).map((example) => judging(`${example.name}, as given`, example.object)),
  ]
  return { args: { desired, observed, items: copies(observed).map(itemOf), replicas }, planned }
}
