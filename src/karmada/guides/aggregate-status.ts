import type { Documented } from './guide.ts'

export const aggregateStatus: Documented = {
  guide: {
    summary: 'Combines what the member clusters report into the status of the template.',
    when: "When a Work's status changes, a Work goes or the template is edited, also with no Work left.",
    parameters: {
      obj: 'The resource template, with the status that this script gave it last time, if any. Count from zero, not from that status.',
      items:
        'One item for each cluster, sorted by name; nil or empty when there is none. An item has `clusterName`, `status` (what InterpretStatus returned, nil until the cluster reports), `applied` (true or nil), `appliedMessage` and `health` (`Healthy`, `Unhealthy` or `Unknown`).',
    },
    returns:
      "The whole object, with its kind, name and `resourceVersion`. Only its `status` is written, through the CRD's status subresource.",
    missing:
      "The template's status is left as it is, so `kubectl get` on the control plane shows nothing of the members.",
    failure: "Karmada retries. Meanwhile the template's status stays as it was, for all clusters.",
    example: `-- Whether a cluster's controller has seen the template's current spec. See InterpretStatus.
local function caughtUp(status, generation)
  return status.resourceTemplateGeneration == generation
    and status.observedGeneration ~= nil
    and status.observedGeneration == status.generation
end

function AggregateStatus(obj, items)
  local replicas, ready, current = 0, 0, true
  for _, item in ipairs(items or {}) do
    local status = item.status or {}
    replicas = replicas + (status.replicas or 0)
    ready = ready + (status.readyReplicas or 0)
    current = current and caughtUp(status, obj.metadata.generation)
  end
  obj.status = obj.status or {}
  obj.status.replicas = replicas
  obj.status.readyReplicas = ready
  if current then
    obj.status.observedGeneration = obj.metadata.generation
  end
  return obj
end
`,
  },
  template: `function AggregateStatus(obj, items)
  local replicas, ready = 0, 0
  -- There may be no items, and an item may have no status yet.
  for _, item in ipairs(items or {}) do
    local status = item.status or {}
    replicas = replicas + (status.replicas or 0)
    ready = ready + (status.readyReplicas or 0)
  end
  obj.status = { replicas = replicas, readyReplicas = ready }
  return obj
end
`,
}
