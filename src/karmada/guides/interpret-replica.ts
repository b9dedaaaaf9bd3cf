import type { Documented } from './guide.ts'

export const interpretReplica: Documented = {
  guide: {
    summary: 'Tells the scheduler how many replicas the object asks for and what each one needs.',
    when: 'Each time Karmada builds or updates the ResourceBinding of a template that a policy matches.',
    parameters: { obj: 'The resource template, as stored in Karmada.' },
    returns:
      'The count (a fraction is cut off), then the requirements of one replica, or nil. These may have `resourceRequest`, `nodeClaim` (with `nodeSelector`, `tolerations` and `hardNodeAffinity`), `namespace` and `priorityClassName`. A count of 0 with requirements deletes the object from every member.',
    missing:
      'The object has no replicas and no requirements, so each chosen cluster gets it whole, whatever room there is.',
    failure:
      'There is no binding, or the old one stays: neither template nor placement edits travel. Status still flows.',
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
