import { clusters, faultsOf, podTemplate, sound, widget } from '../testing/scripts.ts'

const faulty = faultsOf('optional-field-missing')
const running = {
  object: widget({
    metadata: { labels: { tier: 'gold' }, annotations: { 'example.io/shards': '2' } },
    spec: { replicas: 2, storage: { class: 'fast' } },
    status: { ready: 2, version: 'v1', pool: { size: 2 }, conditions: [{ type: 'Ready', reason: 'Up' }] },
  }),
}

faulty(
  'a count is compared, although the status has a default',
  `
  function InterpretHealth(obj)
    local status = obj.status or {}
    return status.ready >= (obj.spec.replicas or 1)
  end`,
  running,
  { marks: 'status.ready', says: '`status.ready` is nil', fix: '(status.ready or 0) >=' },
)

faulty(
  'the right-hand side is the nil one',
  `
  function InterpretHealth(obj)
    local ready = (obj.status or {}).ready or 0
    return ready >= obj.spec.replicas
  end`,
  running,
  { marks: 'obj.spec.replicas', fix: '(obj.spec.replicas or 1)' },
)

faulty(
  'a list is walked',
  `
  function InterpretHealth(obj)
    if not obj.status then return false end
    local conditions = obj.status.conditions
    for i = 1, #conditions do
      if conditions[i].type == "Ready" then return true end
    end
    return false
  end`,
  running,
  { marks: 'conditions', fix: 'local conditions = obj.status.conditions or {}' },
)

faulty(
  'a nested map is indexed',
  `
  function ReflectStatus(obj)
    if obj.status == nil then return {} end
    return { size = obj.status.pool.size }
  end`,
  running,
  { marks: 'obj.status.pool', fix: '(obj.status.pool or {}).size' },
)

faulty(
  'a method is called on text',
  `
  function ReflectStatus(obj)
    if obj.status == nil then return {} end
    return { version = obj.status.version:upper() }
  end`,
  running,
  { marks: 'obj.status.version', fix: '(obj.status.version or ""):upper()' },
)

faulty(
  'a label is concatenated',
  `
  function GetDependencies(obj)
    local name = "tier-" .. obj.metadata.labels.tier
    return { { apiVersion = "v1", kind = "ConfigMap", name = name, namespace = obj.metadata.namespace } }
  end`,
  running,
  { marks: 'obj.metadata.labels.tier', fix: '(obj.metadata.labels.tier or "")' },
)

faulty(
  'an annotation is the replica count',
  `
  function GetReplicas(obj)
    return tonumber(obj.metadata.annotations["example.io/shards"] or "")
  end`,
  running,
  { marks: 'return tonumber(obj.metadata.annotations["example.io/shards"] or "")', fix: 'or "") or 1' },
)

faulty(
  "a count in an item's status is added",
  `
  function AggregateStatus(obj, items)
    local ready = 0
    for _, item in ipairs(items or {}) do
      local status = item.status or {}
      ready = ready + status.ready
    end
    obj.status = { ready = ready }
    return obj
  end`,
  { object: widget(), items: clusters({ ready: 1 }, { ready: 2 }) },
  { marks: 'status.ready', fix: 'ready + (status.ready or 0)' },
)

faulty(
  'a pod asks for nothing, so there are no requirements to add to',
  `
  local kube = require("kube")
  function GetReplicas(obj)
    local requires = kube.accuratePodRequirements(obj.spec.template)
    requires.namespace = obj.metadata.namespace
    return 1, requires
  end`,
  { object: widget({ spec: { template: podTemplate({}, { resources: { requests: { cpu: '100m' } } }) } }) },
  {
    marks: 'requires',
    says: 'bare containers',
    fix: 'kube.accuratePodRequirements(obj.spec.template) or {}',
  },
)

const readsAll = `
  function ReflectStatus(obj)
    local status = obj.status or { ready = 0, conditions = {} }
    local reasons = {}
    for _, condition in ipairs(status.conditions or {}) do
      table.insert(reasons, condition.type .. condition.reason)
    end
    return { class = obj.spec.storage.class, spare = status.ready - obj.spec.replicas, reasons = reasons }
  end`
const text = { type: 'string' }
const schemaWith = (storage, condition) => ({
  properties: {
    spec: {
      required: storage,
      properties: { replicas: { default: 1 }, storage: { properties: { class: text } } },
    },
    status: {
      required: ['ready'],
      properties: {
        ready: {},
        conditions: { items: { required: condition, properties: { type: text, reason: text } } },
      },
    },
  },
})

sound('the CRD requires or defaults all that is read', readsAll, {
  ...running,
  schema: schemaWith(['storage'], ['type', 'reason']),
})

faulty(
  'the CRD makes a setting optional',
  readsAll,
  { ...running, schema: schemaWith([], ['type', 'reason']) },
  { marks: 'obj.spec.storage', fix: '(obj.spec.storage or {}).class' },
)

faulty(
  'the CRD makes a field of a list entry optional',
  readsAll,
  { ...running, schema: schemaWith(['storage'], ['type']) },
  { marks: 'condition.reason', says: 'status.conditions[0].reason', fix: '(condition.reason or "")' },
)

sound(
  'without a CRD, settings, list entries and the label map stay',
  `
  function ReflectStatus(obj)
    local first = ((obj.status or {}).conditions or {})[1]
    return { class = obj.spec.storage.class, tier = obj.metadata.labels.tier, reason = first and first.reason:lower() }
  end`,
  running,
)

sound(
  "cutting a pod down keeps the resource's own settings beside its containers",
  `
  function GetReplicas(obj)
    return obj.spec.shards * #obj.spec.containers
  end`,
  { object: widget({ spec: { shards: 2, ...podTemplate({ hostNetwork: true }).spec } }) },
)

faulty(
  'the other operand has a default, although its field is absent too',
  `
  function ReflectStatus(obj)
    if obj.status == nil then return {} end
    local total = obj.status.failed or 0
    total = total + obj.status.ready
    return { total = total }
  end`,
  running,
  { marks: 'obj.status.ready', fix: 'total + (obj.status.ready or 0)' },
)
