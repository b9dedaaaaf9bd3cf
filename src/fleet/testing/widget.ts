import { toYaml } from '../../kube/to-yaml.ts'
import { runFleet } from '../fleet.ts'
import { defaultMembers } from '../members.ts'

export const template = {
  apiVersion: 'example.io/v1',
  kind: 'Widget',
  metadata: {
    name: 'web',
    namespace: 'shop',
    generation: 4,
    uid: 'template-uid',
    resourceVersion: '100',
    creationTimestamp: '2025-01-01T00:00:00Z',
    managedFields: [{ manager: 'kubectl' }],
    finalizers: ['example.io/template'],
    labels: { app: 'web' },
  },
  spec: { replicas: 7 },
  status: { readyReplicas: 1 },
}

export const observed = {
  apiVersion: 'example.io/v1',
  kind: 'Widget',
  metadata: {
    name: 'web',
    namespace: 'shop',
    generation: 9,
    resourceVersion: '555',
    finalizers: ['example.io/member'],
    ownerReferences: [{ apiVersion: 'v1', kind: 'Owner', name: 'o', uid: 'u' }],
    labels: { zone: 'east' },
  },
  spec: { replicas: 7, port: 31000 },
  status: { observedGeneration: 9, readyReplicas: 7, pending: 1 },
}

export const scripts = {
  InterpretReplica: 'function GetReplicas(obj) return obj.spec.replicas, nil end',
  InterpretDependency: 'function GetDependencies(obj) return {} end',
  ReviseReplica: 'function ReviseReplica(obj, count)\n  obj.spec.replicas = count\n  return obj\nend',
  Retain: 'function Retain(desired, observed) desired.spec.port = observed.spec.port return desired end',
  InterpretStatus:
    'function ReflectStatus(obj) return { readyReplicas = (obj.status or {}).readyReplicas } end',
  InterpretHealth: `function InterpretHealth(obj)
    return (obj.status or {}).observedGeneration == obj.metadata.generation
  end`,
  AggregateStatus: `function AggregateStatus(obj, items)
    obj.status = { readyReplicas = 0 }
    for _, item in ipairs(items or {}) do
      obj.status.readyReplicas = obj.status.readyReplicas + ((item.status or {}).readyReplicas or 0)
    end
    return obj
  end`,
}

export const samples = { desired: toYaml(template), observed: toYaml(observed) }

/** The Widget's fleet, with some scripts replaced; `''` unsets one. */
export const fleetWith = (changed = {}, members = defaultMembers, more = {}) =>
  runFleet({ scripts: { ...scripts, ...changed }, samples, members, ...more })
