import type { Documented } from './guide.ts'

export const reviseReplica: Documented = {
  guide: {
    summary: "Writes one cluster's share of the replicas into the copy that goes there.",
    when: 'Once for each target cluster, before overrides are applied, whether replicas are divided or duplicated. It is called only if the binding has replicas, requirements or components, so it goes together with InterpretReplica.',
    parameters: {
      obj: 'The resource template.',
      count: 'The number of replicas that the scheduler gave this cluster.',
    },
    returns:
      'The whole object, with the count set where InterpretReplica reads it. An empty table is deleted unless `obj` has an empty map or list in the same place.',
    missing:
      "Every cluster gets the template's own count, so a workload divided among three clusters runs three times as many replicas as it asked for.",
    failure: 'That cluster is skipped: its copy is not created or updated.',
    example: `function ReviseReplica(obj, count)
  obj.spec.replicas = count
  -- A cluster cannot keep more replicas available than it was given.
  if obj.spec.minAvailable ~= nil then
    obj.spec.minAvailable = math.min(obj.spec.minAvailable, count)
  end
  return obj
end
`,
  },
  template: `function ReviseReplica(obj, count)
  obj.spec = obj.spec or {}
  obj.spec.replicas = count
  return obj
end
`,
}
