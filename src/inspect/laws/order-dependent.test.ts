import { faultsOf, sound, widget } from '../testing/scripts.ts'

const faulty = faultsOf('order-dependent')
const roles = {
  object: widget({
    spec: { roles: { reader: { count: 2 }, writer: { count: 1 } }, shares: { a: 0.1, b: 0.2, c: 0.3 } },
  }),
}
const conditions = {
  object: widget({
    status: {
      conditions: [
        { type: 'Stalled', status: 'False' },
        { type: 'Ready', status: 'True' },
      ],
    },
  }),
}

faulty(
  'components follow a map, after a harmless sum',
  `
  function GetComponents(obj)
    local components, total = {}, 0
    for _, share in pairs(obj.spec.shares) do total = total + share end
    for name, role in pairs(obj.spec.roles or {}) do
      table.insert(components, { name = name, replicas = role.count or 1 })
    end
    return components
  end`,
  roles,
  {
    marks: 'pairs(obj.spec.roles or {})',
    fix: '  for _, name in ipairs(sortedKeys(obj.spec.roles or {})) do\n    local role = obj.spec.roles[name]\n',
  },
)

faulty(
  'the first entry wins',
  `
  function GetReplicas(obj)
    for _, role in pairs(obj.spec.roles) do
      return role.count
    end
    return 0
  end`,
  roles,
  { marks: 'pairs(obj.spec.roles)', fix: 'for _, key in ipairs(sortedKeys(obj.spec.roles)) do' },
)

faulty(
  'next picks an entry',
  `
  function GetReplicas(obj)
    local _, role = next(obj.spec.roles)
    return role.count
  end`,
  roles,
  { marks: 'next(obj.spec.roles)' },
)

faulty(
  'the last condition is trusted',
  `
  function InterpretHealth(obj)
    local all = (obj.status or {}).conditions or {}
    return #all > 0 and all[#all].status == "True"
  end`,
  conditions,
  { marks: 'all[#all]', says: 'reverse order' },
)

faulty(
  'each condition overwrites the answer',
  `
  function InterpretHealth(obj)
    local healthy = false
    for _, c in ipairs((obj.status or {}).conditions or {}) do
      healthy = c.type == "Ready" and c.status == "True"
    end
    return healthy
  end`,
  conditions,
  {
    marks: 'ipairs((obj.status or {}).conditions or {})',
    corrected: ['healthy = c.type', 'healthy = healthy or c.type'],
  },
)

sound(
  'sums of fractions, copies, and tables that the script builds',
  `
  function ReflectStatus(obj)
    local total, copy, names = 0, {}, {}
    for key, share in pairs(obj.spec.shares) do
      total = total + share
      copy[key] = share
    end
    for name in pairs({ b = 1, a = 2 }) do table.insert(names, name) end
    return { total = total, copy = copy, names = names }
  end`,
  roles,
)

sound(
  'Karmada sorts dependencies',
  `
  function GetDependencies(obj)
    local refs = {}
    for name in pairs(obj.spec.roles) do
      table.insert(refs, { apiVersion = "v1", kind = "Secret", namespace = "shop", name = name })
      table.insert(refs, { apiVersion = "v1", kind = "ConfigMap", namespace = "shop", labelSelector = { matchLabels = { role = name } } })
    end
    return refs
  end`,
  roles,
)
