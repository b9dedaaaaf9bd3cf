import { soundCustomization, twinsOf } from '../testing/customizations.ts'
import { podTemplate, widget } from '../testing/scripts.ts'

const faulty = twinsOf('wrong-level')
const sample = (rest) => ({ objects: [widget(rest)] })

faulty(
  'containers are read from the pod template itself',
  `
  function GetDependencies(obj)
    local pod, refs = obj.spec.template, {}
    for _, volume in ipairs(pod.volumes or {}) do
      if volume.configMap then
        table.insert(refs, { apiVersion = "v1", kind = "ConfigMap", name = volume.configMap.name, namespace = obj.metadata.namespace })
      end
    end
    return refs
  end`,
  ['pod.volumes', 'pod.spec.volumes'],
  { marks: 'pod.volumes', says: '`spec.template.spec.volumes`', fixes: true },
)

faulty(
  'the namespace is read from the top, which also loses it',
  `
  function GetDependencies(obj)
    return { { apiVersion = "v1", kind = "Secret", name = "tls", namespace = obj.namespace or "default" } }
  end`,
  ['obj.namespace', 'obj.metadata.namespace'],
  { fixes: true },
)

faulty(
  'a sample has the field one level down, and a helper reads it',
  `
  local function get(value, ...)
    for _, key in ipairs({ ... }) do value = value and value[key] or nil end
    return value
  end
  function InterpretHealth(obj)
    return get(obj, "status", "state") == "RUNNING"
  end`,
  ['"status", "state"', '"status", "job", "state"'],
  { marks: '"state"', ...sample({ status: { job: { state: 'RUNNING' } } }) },
)

faulty(
  'a sample has the field one level up, and the script fails on it',
  `
  function GetReplicas(obj)
    return obj.spec.pool.shards * 2
  end`,
  ['pool.shards', 'shards'],
  { fixes: true, ...sample({ spec: { shards: 2, pool: { class: 'fast' } } }) },
)

faulty(
  "an item's cluster name is read from its status",
  `
  function AggregateStatus(obj, items)
    local names = {}
    for _, item in ipairs(items or {}) do names[#names + 1] = (item.status or {}).clusterName end
    obj.status = { clusters = names }
    return obj
  end`,
  ['(item.status or {})', 'item'],
)

faulty(
  'the count is written below where it is read, with no sample',
  `
  function GetReplicas(obj)
    return obj.spec.size or 1
  end
  function ReviseReplica(obj, count)
    local pool = obj.spec.pool or {}
    pool.size = count
    obj.spec.pool = pool
    return obj
  end`,
  [/local pool[\s\S]*= pool/, 'obj.spec.size = count'],
)

faulty(
  'Retain writes labels at the top',
  `
  function Retain(desired, observed)
    desired.finalizers = observed.metadata.finalizers
    return desired
  end`,
  [
    'desired.finalizers = observed.metadata.finalizers',
    'desired.metadata.finalizers = observed.metadata.finalizers or desired.metadata.finalizers',
  ],
)

soundCustomization(
  'unset fields have namesakes nearby',
  `
  function GetReplicas(obj)
    local labels = (obj.spec.template.metadata or {}).labels or {}
    local spare = (obj.spec.canary or {}).replicas or obj.spec.replicas or 1
    return labels.tier and spare or 1, { namespace = obj.spec.namespace, priorityClassName = obj.spec.template.spec.priorityClassName }
  end
  function InterpretHealth(obj)
    return ((obj.status or {}).replicas or 0) >= (obj.spec.minReady or 1)
  end`,
  sample({ spec: { replicas: 2, canary: { weight: 5 }, template: podTemplate() }, status: { replicas: 2 } }),
)

soundCustomization(
  'two levels appear only in the scripts',
  `
  function GetReplicas(obj)
    return obj.spec.replicas or 1
  end
  function InterpretHealth(obj)
    return ((obj.status or {}).ready or 0) >= ((obj.spec.standby or {}).replicas or 1) and obj.spec.template.name ~= ""
  end`,
)

soundCustomization(
  'a status has a map named `health`, which the sample lacks',
  `
  function AggregateStatus(obj, items)
    local replicas, failures = 0, 0
    for _, item in ipairs(items or {}) do
      local status = item.status or {}
      replicas = replicas + (status.replicas or 0)
      for _, trigger in pairs(status.health or {}) do failures = failures + (trigger.failures or 0) end
    end
    obj.status = { replicas = replicas, failures = failures }
    return obj
  end`,
  sample({ spec: { replicas: 2 }, status: { replicas: 2 } }),
)
