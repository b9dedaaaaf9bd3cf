import type { Documented } from './guide.ts'

export const interpretReplica: Documented = {
  guide: {
    summary: 'Tells the scheduler how many replicas the object asks for and what each one needs.',
    when: 'Each time Karmada builds or updates the ResourceBinding of a template that a policy matches.',
    parameters: { obj: 'The resource template, as stored in Karmada.' },
    returns:
      'The replica count as a number (a fraction is cut off), then the requirements of one replica, or nil. Requirements may have `resourceRequest` (resource name to quantity), `nodeClaim` (with `nodeSelector`, `tolerations` and `hardNodeAffinity`), `namespace` and `priorityClassName`. Any other key is dropped without an error.',
    missing:
      'The object counts as having no replicas and no requirements, so it is copied whole to each chosen cluster, whatever room there is.',
    failure: 'The binding is not written, so the object, or this change to it, is not propagated.',
    example: `function GetReplicas(obj)
  -- For a kind that has no pod template, build the requirements by hand.
  local resources = obj.spec.resources or {}
  return obj.spec.replicas or 1, {
    resourceRequest = resources.requests,
    nodeClaim = { nodeSelector = obj.spec.nodeSelector, tolerations = obj.spec.tolerations },
    namespace = obj.metadata.namespace,
  }
end
`,
  },
  template: `local kube = require("kube")

function GetReplicas(obj)
  local spec = obj.spec or {}
  return spec.replicas or 1, kube.accuratePodRequirements(spec.template or {})
end
`,
}
