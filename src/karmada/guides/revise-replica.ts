import type { Documented } from './guide.ts'

export const reviseReplica: Documented = {
  guide: {
    summary: "Writes one cluster's share of the replicas into the copy that goes there.",
    when: 'Once for each cluster, before overrides, under Divided or Duplicated, if the binding has replicas, requirements or components. A cluster whose share is 0 gets no Work. With components, every cluster gets a Work and a count of 0.',
    parameters: {
      obj: 'The resource template.',
      count: 'The number of replicas that the scheduler gave this cluster.',
    },
    returns: 'The whole object, with the count set where InterpretReplica reads it.',
    missing: "Every cluster gets the template's own count, even under Divided.",
    failure: 'That cluster keeps its old Work, or gets none.',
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
