import type { Documented } from './guide.ts'

export const interpretComponent: Documented = {
  guide: {
    summary: 'Describes a workload that has several kinds of pod, each with its own count and needs.',
    when: 'Instead of InterpretReplica, when Karmada builds the ResourceBinding, but only if the `MultiplePodTemplatesScheduling` feature gate is on. It is off by default.',
    parameters: { obj: 'The resource template, as stored in Karmada.' },
    returns:
      'A list of components, or nil. Each has a `name` (unique, 1 to 32 characters), a whole number of `replicas` and, optionally, `replicaRequirements` with `resourceRequest`, `nodeClaim` and `priorityClassName`. Components may not share one requirements table.',
    missing: 'InterpretReplica is used.',
    failure: 'As for InterpretReplica: there is no binding, or the old one stays.',
    example: `local kube = require("kube")

function GetComponents(obj)
  local components = {}
  for _, role in ipairs(obj.spec.roles or {}) do
    table.insert(components, {
      name = role.name,
      replicas = role.replicas or 1,
      replicaRequirements = kube.accuratePodRequirements(role.template or {}),
    })
  end
  return components
end
`,
  },
  template: `local kube = require("kube")

function GetComponents(obj)
  local spec = obj.spec or {}
  -- One entry for each kind of pod.
  return {
    {
      name = "main",
      replicas = spec.replicas or 1,
      replicaRequirements = kube.accuratePodRequirements(spec.template or {}),
    },
  }
end
`,
}
