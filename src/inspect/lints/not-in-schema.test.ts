import { clusters, faultsOf, sound, widget } from '../testing/scripts.ts'

const faulty = faultsOf('not-in-schema')
const fields = (...names) => Object.fromEntries(names.map((name) => [name, {}]))
const schema = {
  properties: {
    spec: {
      properties: {
        ...fields('replicas'),
        roles: { additionalProperties: { properties: fields('count') } },
        extra: { 'x-kubernetes-preserve-unknown-fields': true },
      },
    },
    status: {
      properties: {
        ...fields('readyReplicas'),
        conditions: { items: { properties: fields('type', 'status') } },
      },
    },
  },
}
const inputs = { schema, object: widget({ spec: { replicas: 2 } }), items: clusters({ ready: 1 }) }

faulty(
  'a read on a branch that the sample never takes',
  `
  function InterpretHealth(obj)
    for _, c in ipairs((obj.status or {}).conditions or {}) do
      if c.staus == "True" or c.staus == "Unknown" then return true end
    end
    return false
  end`,
  inputs,
  { marks: 'staus', says: '`status.conditions[].staus`', fix: 'c.status == "True" or c.status ==' },
)

faulty(
  'a read in metadata',
  `
  function ReflectStatus(obj)
    return { seen = obj.metadata.generaton }
  end`,
  inputs,
  { marks: 'generaton', fix: 'metadata.generation' },
)

faulty(
  'a write',
  `
  function ReviseReplica(obj, count)
    obj.spec["replica"] = count
    return obj
  end`,
  inputs,
  {
    marks: '"replica"',
    says: 'writes `spec.replica`',
    fix: '["replicas"]',
    mendsResult: { revised: { spec: { replicas: 3 } } },
  },
)

faulty(
  'a key of a table that is stored later',
  `
  function AggregateStatus(obj, items)
    local status = { conditions = { { type = "Ready" } } }
    status.readyReplica = #(items or {})
    obj.status = status
    return obj
  end`,
  inputs,
  {
    marks: 'readyReplica',
    fix: 'status.readyReplicas =',
    mendsResult: { aggregatedStatus: { status: { readyReplicas: 1 } } },
  },
)

sound(
  'map values, preserved fields, labels, computed keys and reflected fields',
  `
  function AggregateStatus(obj, items)
    local total = (obj.spec.extra or {}).anything or (obj.metadata.labels or {}).size or 0
    for name, role in pairs(obj.spec.roles or {}) do total = total + (role.count or 0) + #(obj.spec[name].more or "") end
    for _, item in ipairs(items or {}) do total = total + ((item.status or {}).ready or 0) end
    obj.status = { readyReplicas = total }
    return obj
  end`,
  inputs,
)
