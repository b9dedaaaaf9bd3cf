import type { Documented } from './guide.ts'

export const interpretHealth: Documented = {
  guide: {
    summary: "Says whether a member cluster's copy is healthy, which is what application failover acts on.",
    when: 'Each time the object changes in a member cluster, right after InterpretStatus.',
    parameters: {
      obj: 'The live object in the member cluster, not what InterpretStatus returned. It has no `status` until its controller has seen it.',
    },
    returns:
      '`true` or `false`. Anything else is an error, including the nil of a function that reaches its `end`.',
    missing: 'The object always counts as Healthy.',
    failure:
      'Health is Unknown, which failover never acts on. The status is still updated, and the call is not retried.',
    example: `function InterpretHealth(obj)
  local status = obj.status or {}
  -- Conditions come in no promised order: look one up by its type.
  for _, condition in ipairs(status.conditions or {}) do
    if condition.type == "Ready" then
      local seen = condition.observedGeneration or status.observedGeneration
      return condition.status == "True" and seen == obj.metadata.generation
    end
  end
  return false
end
`,
  },
  template: `function InterpretHealth(obj)
  local spec, status = obj.spec or {}, obj.status
  -- No status yet, or one that describes an older spec.
  if status == nil or status.observedGeneration ~= obj.metadata.generation then
    return false
  end
  return (status.readyReplicas or 0) >= (spec.replicas or 1)
end
`,
}
