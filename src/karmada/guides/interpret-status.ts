import type { Documented } from './guide.ts'

export const interpretStatus: Documented = {
  guide: {
    summary: "Picks what to report to the control plane from a member cluster's copy.",
    when: 'Each time the object changes in a member cluster, from the moment it is created.',
    parameters: {
      obj: 'The live object in the member cluster. It has no `status` until its controller has seen it.',
    },
    returns:
      "A map; nil is an error, and a list passes karmadactl but is refused when the Work is written. It becomes the `status` of this cluster's item in AggregateStatus, so it must hold every field read there.",
    missing: "The object's whole `status` is reported.",
    failure:
      "The cluster's old status and health stay, so a dead member can stay Healthy. Before the first success there is no status, and health is Unknown.",
    example: `function ReflectStatus(obj)
  local status = obj.status or {}
  -- Karmada notes on each copy which generation of the template it was made from.
  local annotations = obj.metadata.annotations or {}
  local templateGeneration = annotations["resourcetemplate.karmada.io/generation"]
  return {
    replicas = status.replicas,
    readyReplicas = status.readyReplicas,
    generation = obj.metadata.generation,
    observedGeneration = status.observedGeneration,
    resourceTemplateGeneration = tonumber(templateGeneration or ""),
  }
end
`,
  },
  template: `function ReflectStatus(obj)
  -- A new object has no status.
  local status = obj.status or {}
  return {
    replicas = status.replicas,
    readyReplicas = status.readyReplicas,
  }
end
`,
}
