import type { StatusItem } from '../../karmada/types.ts'
import { isObject, type JsonObject, textAt } from '../../kube/json.ts'
import { annotationsOf, listAt, mapAt } from '../../kube/objects.ts'
import { withoutBookkeeping, withoutServerState } from '../../policy/manifest.ts'
import type { Placement } from '../../policy/model.ts'
import { itemsOf } from '../control-plane/controllers.ts'
import type { Binding, Health, Work } from '../control-plane/state.ts'
import type { Evidence } from './read.ts'

/** A Work, or what the binding's item tells of one that was not given. */
export type StoredWork = Omit<Work, 'manifest'> & { manifest?: JsonObject; isOverridden?: boolean }

export interface StoredState {
  /** Without the real one, a member's object or a manifest stands in. */
  template: JsonObject
  binding?: Binding
  works: Map<string, StoredWork>
  /** Absent: neither the binding nor a Work was given. */
  items?: StatusItem[]
}

const reflectedIn = (entry: JsonObject): Work['reflected'] => ({
  status: entry.status ?? null,
  health: (textAt(entry, 'health') || 'Unknown') as Health,
})

function workIn(work: JsonObject): StoredWork {
  const condition = listAt(work, 'status', 'conditions').find(({ type }) => type === 'Applied')
  const [entry] = listAt(work, 'status', 'manifestStatuses')
  const applied = condition?.status === 'True'
  return {
    manifest: listAt(work, 'spec', 'workload', 'manifests')[0],
    applied,
    appliedMessage: applied ? undefined : textAt(condition, 'message'),
    reflected: entry && reflectedIn(entry),
    isOverridden: Object.keys(annotationsOf(work)).some((key) =>
      /^policy\.karmada\.io\/applied-.*overrides$/.test(key),
    ),
  }
}

function workBehind(item: JsonObject): [string, StoredWork] {
  const applied = item.applied === true
  const reflected = applied ? reflectedIn(item) : undefined
  return [textAt(item, 'clusterName'), { applied, appliedMessage: textAt(item, 'appliedMessage'), reflected }]
}

function bindingIn(binding: JsonObject, items: StatusItem[]): Binding {
  const spec = mapAt(binding, 'spec')
  const clusters = listAt(spec, 'clusters').map((cluster) => ({
    name: textAt(cluster, 'name'),
    replicas: Number(cluster.replicas) || 0,
  }))
  const components = listAt(spec, 'components')
  return {
    replicas: Number(spec.replicas) || 0,
    replicaRequirements: isObject(spec.replicaRequirements) ? spec.replicaRequirements : null,
    components: components.length > 0 ? components : null,
    placement: mapAt(spec, 'placement') as Placement,
    candidates: [],
    resourceVersion: textAt(spec, 'resource', 'resourceVersion'),
    clusters,
    items,
  }
}

export function storedStateOf({ identity, template, binding, works, members }: Evidence): StoredState {
  const told = listAt(binding, 'status', 'aggregatedStatus').map(workBehind)
  const given = [...works].map(([cluster, work]): [string, StoredWork] => [cluster, workIn(work)])
  const items = itemsOf(binding ? told : given)
  const copy = given[0]?.[1].manifest ?? [...members.values()][0] ?? identity
  return {
    template: template ?? withoutBookkeeping(withoutServerState(copy)),
    binding: binding && bindingIn(binding, items),
    works: new Map([...told, ...given]),
    items: binding || given.length > 0 ? items : undefined,
  }
}
