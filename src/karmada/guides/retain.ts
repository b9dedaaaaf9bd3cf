import type { Documented } from './guide.ts'

export const retain: Documented = {
  guide: {
    summary: 'Keeps what a member cluster has set on its copy, so that an update does not undo it.',
    when: "When the Work changes or the member's object is edited. Not when the object is first created there, nor for a status report.",
    parameters: {
      desired:
        'What Karmada is about to write, after ReviseReplica and overrides. It has no `status`, `uid` or `generation`. The `resourceVersion`, finalizers and owner references of the live object, and labels and annotations added in the member cluster, are already copied in.',
      observed: 'The live object in the member cluster. It may have no `status` yet.',
    },
    returns:
      'The whole object to write: usually `desired`, with some values of `observed` copied in. Copy a value only when it is not nil, or you erase what the template asked for.',
    missing: 'The manifest is written as it is, so an edit in the member is undone at once.',
    failure:
      'The member keeps its object. Its item is not applied, Unknown and without status, so sums drop.',
    example: `function Retain(desired, observed)
  -- Objects that opt in are scaled by an autoscaler in each member cluster.
  local labels = desired.metadata.labels or {}
  if labels["example.io/autoscaled"] == "true" and observed.spec.replicas ~= nil then
    desired.spec.replicas = observed.spec.replicas
  end
  return desired
end
`,
  },
  template: `function Retain(desired, observed)
  -- Copy each field that the member cluster owns, if it is set there.
  if desired.spec and observed.spec and observed.spec.paused ~= nil then
    desired.spec.paused = observed.spec.paused
  end
  return desired
end
`,
}
