import type { Operation } from '../../karmada/operations.ts'
import { isObject, type Json, type JsonObject } from '../../kube/json.ts'
import { listAt, mapAt, nameOf, namespaceOf, only, without, withStatus } from '../../kube/objects.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import { describeObject } from '../../policy/dependencies.ts'
import { withoutBookkeeping } from '../../policy/manifest.ts'
import { strategyOf } from '../../policy/model.ts'
import { type DiffLine, lineDiff } from '../../text/line-diff.ts'
import { counted, listed } from '../../text/words.ts'
import {
  type Binding,
  type Cluster,
  type FleetCall,
  type Health,
  type Moment,
  objectIn,
} from '../control-plane/state.ts'
import { differences } from '../difference.ts'
import { describeDifference } from '../words.ts'

/** An operation between two parts of the diagram, with its latest call. */
export interface Arrow {
  operation: Operation
  outcome: 'ran' | 'failed' | 'unset' | 'unchecked' | 'idle'
  /** The result in a word or two. */
  text: string
  /** Whether the call was made at this step. */
  isNew: boolean
}

export interface ClusterPicture {
  name: string
  /** Absent: the binding does not list it, or assigns no counts. */
  replicas?: number
  /** What the binding's status says of it. */
  standing: Health | 'Not applied' | 'No Work'
  /** The standing is the last that could be reflected, and the member has changed since. */
  isStale: boolean
  hasObject: boolean
  /** Why the scheduler gives it nothing. */
  leftOut?: string
  down: Arrow[]
  up: Arrow[]
  /** How its object differs from the step before. */
  changes: string[]
}

/** A moment without its objects: small enough to hand to the page after every edit. */
export interface Picture {
  template: { title: string; status: DiffLine[]; changes: string[] }
  down: Arrow[]
  up: Arrow[]
  /** Absent: there is none. */
  binding?: { title: string; changes: string[]; ties: string[] }
  /** The objects that follow the template. */
  dependencies: string[]
  clusters: ClusterPicture[]
}

const sizeOf = (value: Json | undefined): number =>
  isObject(value) || Array.isArray(value) ? Object.keys(value).length : 0

function describeResult(call: FleetCall): string {
  const { operation, args, results = {} } = call
  const [result] = Object.values(results)
  const descriptions: Record<Operation, () => string> = {
    InterpretReplica: () => counted(Number(result), 'replica'),
    InterpretComponent: () => counted(sizeOf(result), 'component'),
    InterpretDependency: () => counted(sizeOf(result), 'reference'),
    ReviseReplica: () => `to ${args.replicas}`,
    Retain: () => `keeps ${differences(args.desired, objectIn(call)).length || 'none'}`,
    InterpretStatus: () => counted(sizeOf(result), 'field'),
    InterpretHealth: () => String(result),
    AggregateStatus: () => counted(args.items?.length ?? 0, 'item'),
  }
  return descriptions[operation]()
}

export function outcomeOf(call: FleetCall | undefined): Arrow['outcome'] {
  if (!call) return 'idle'
  if (call.error || call.denial || call.memberDenial) return 'failed'
  if (!call.results) return 'unchecked'
  return call.source === 'default' || call.source === 'none' ? 'unset' : 'ran'
}

function arrowOf(operation: Operation, call: FleetCall | undefined, step: number): Arrow {
  const outcome = outcomeOf(call)
  const texts = {
    failed: call?.error ? 'fails' : 'refused',
    unset: 'unset',
    unchecked: 'not checked',
    idle: 'not run',
  }
  const text = outcome === 'ran' ? describeResult(call as FleetCall) : texts[outcome]
  return { operation, outcome, text, isNew: call?.step === step }
}

/** What people look at in an object. A condition goes by its type, as a field of the status. */
function contentOf(object: JsonObject): JsonObject {
  const own = withoutBookkeeping(object)
  const conditions = listAt(own, 'status', 'conditions').map(({ type, status = null }) => [
    String(type),
    status,
  ])
  return {
    ...without(own, ['metadata']),
    ...only(mapAt(own, 'metadata'), ['generation', 'labels', 'annotations']),
    status: { ...Object.fromEntries(conditions), ...without(mapAt(own, 'status'), ['conditions']) },
  }
}

function objectChanges(before: JsonObject | undefined, after: JsonObject | undefined): string[] {
  if (before === after) return []
  if (!before || !after) return [after ? 'created' : 'deleted']
  return differences(contentOf(before), contentOf(after)).map(describeDifference)
}

function bindingTitle({ replicas, components, placement, clusters }: Binding): string {
  const workload = components
    ? counted(components.length, 'component')
    : replicas > 0
      ? counted(replicas, 'replica')
      : 'no replicas'
  const how = replicas > 0 ? (strategyOf(placement) === 'duplicated' ? 'duplicated' : 'divided') : 'copied'
  return `${workload}, ${how} ${how === 'divided' ? 'among' : 'to'} ${counted(clusters.length, 'cluster')}`
}

function bindingChanges(before: Binding | undefined, after: Binding): string[] {
  const shares = ({ replicas, clusters }: Binding): JsonObject => ({
    replicas,
    ...Object.fromEntries(clusters.map((cluster) => [cluster.name, cluster.replicas])),
  })
  return before ? differences(shares(before), shares(after)).map(describeDifference) : []
}

function standingOf({ work }: Partial<Cluster>): ClusterPicture['standing'] {
  if (!work) return 'No Work'
  return work.applied ? (work.reflected?.health ?? 'Unknown') : 'Not applied'
}

const statusText = ({ status }: JsonObject): string =>
  status === undefined ? '' : toYaml({ status }, { sortKeys: true })

/** `before` is the step before, or else the moment itself. `names` are clusters to draw even if they have nothing. */
export function pictureOf(moment: Moment, before: Moment, step: number, names: string[] = []): Picture {
  const { template, binding, calls } = moment
  const { generation } = mapAt(template, 'metadata')
  const name = [namespaceOf(template), nameOf(template)].filter(Boolean).join('/')
  const arrows = (of: Cluster['calls'], ...all: Operation[]): Arrow[] =>
    all.map((operation) => arrowOf(operation, of[operation], step))
  const shares = new Map(
    binding && binding.replicas > 0 ? binding.clusters.map((c) => [c.name, c.replicas]) : [],
  )
  const leftOut = new Map(Object.entries(binding?.schedule?.leftOut ?? {}))
  const everyName = new Set([
    ...names,
    ...moment.routing.candidates.map(({ name }) => name),
    ...moment.clusters.keys(),
  ])
  return {
    template: {
      title: `${template.kind} ${name}${generation ? `, generation ${generation}` : ''}`,
      status: lineDiff(statusText(before.template), statusText(template)),
      changes: objectChanges(withStatus(before.template, undefined), withStatus(template, undefined)),
    },
    down: arrows(
      calls,
      calls.InterpretComponent ? 'InterpretComponent' : 'InterpretReplica',
      'InterpretDependency',
    ),
    up: arrows(calls, 'AggregateStatus'),
    binding: binding && {
      title: bindingTitle(binding),
      changes: bindingChanges(before.binding, binding),
      ties: (binding.schedule?.ties ?? []).map((tie) => listed(tie, 3)),
    },
    dependencies: moment.dependencies.objects.map(describeObject),
    clusters: [...everyName].map((name): ClusterPicture => {
      const cluster = moment.clusters.get(name) ?? { calls: {} }
      return {
        name,
        replicas: shares.get(name),
        standing: standingOf(cluster),
        isStale:
          Boolean(cluster.work?.applied && cluster.work.reflected) &&
          outcomeOf(cluster.calls.InterpretStatus) === 'failed',
        hasObject: cluster.object !== undefined,
        leftOut: cluster.work ? undefined : leftOut.get(name),
        down: arrows(cluster.calls, 'ReviseReplica', 'Retain'),
        up: arrows(cluster.calls, 'InterpretStatus', 'InterpretHealth'),
        changes: objectChanges(before.clusters.get(name)?.object, cluster.object),
      }
    }),
  }
}
