import { faultsOf, sound, widget } from '../testing/scripts.ts'

const faulty = faultsOf('quantity-misuse')
const usage = {
  object: widget({ spec: { limit: { cpu: 4 } }, status: { used: { cpu: 2 }, quota: { gpus: '1' } } }),
}

faulty(
  'amounts are compared as numbers',
  `
  function InterpretHealth(obj)
    local used = (obj.status or {}).used or {}
    return (used.cpu or 99) <= 4
  end`,
  usage,
  {
    marks: 'used.cpu or 99',
    says: 'spelled "2"',
    fix: 'return amountOf(used.cpu or 99) <= 4',
  },
)

faulty(
  'tonumber quietly gives up on a suffix',
  `
  function GetReplicas(obj)
    return tonumber(obj.spec.limit.cpu) or 1
  end`,
  usage,
  { marks: 'obj.spec.limit.cpu', says: '"4000m"' },
)

faulty(
  'kube is given a number',
  `
  local k = require("kube")
  function GetReplicas(obj)
    return k.getResourceQuantity(obj.spec.cpu)
  end`,
  { object: widget({ spec: { cpu: '2' } }) },
  { marks: 'obj.spec.cpu', fix: 'k.getResourceQuantity(tostring(obj.spec.cpu or 0))' },
)

faulty(
  'two amounts are compared as text',
  `
  function InterpretHealth(obj)
    return (obj.status or {}).storage == obj.spec.storage
  end`,
  { object: widget({ spec: { storage: '5' }, status: { storage: '5' } }) },
  {
    marks: '(obj.status or {}).storage',
    fix: 'amountOf((obj.status or {}).storage) == amountOf(',
  },
)

faulty(
  'megabytes without their unit',
  `
  function GetReplicas(obj)
    return 1, { resourceRequest = { memory = obj.spec.megabytes } }
  end`,
  { object: widget({ spec: { megabytes: 512 } }) },
  { marks: 'memory = obj.spec.megabytes', says: '512 bytes', corrected: ['megabytes', 'megabytes .. "Mi"'] },
)

const quantity = { 'x-kubernetes-int-or-string': true, pattern: '^[0-9]+([KMGTPE]i)?$' }
const open = { 'x-kubernetes-preserve-unknown-fields': true }

faulty(
  'the CRD says that another field is a quantity',
  `
  function ReflectStatus(obj)
    local quota = (obj.status or {}).quota or {}
    return { spare = 8 - (quota.gpus or 0) }
  end`,
  {
    ...usage,
    schema: { properties: { status: { properties: { quota: { additionalProperties: quantity } } } } },
  },
  { marks: 'quota.gpus or 0', fix: '8 - amountOf(quota.gpus or 0)' },
)

for (const memory of ['512Mi', '0.5Gi']) {
  faulty(
    `the suffix of ${memory} is cut off`,
    `
    function GetReplicas(obj)
      return 1, { resourceRequest = { memory = obj.spec.memory:sub(1, -3) .. "Mi" } }
    end`,
    { object: widget({ spec: { memory } }) },
    { marks: 'return 1, { resourceRequest = { memory = obj.spec.memory:sub(1, -3) .. "Mi" } }' },
  )
}

sound(
  'the CRD says that cpu is a plain number',
  `
  function GetReplicas(obj)
    return math.max(obj.spec.limit.cpu, 1)
  end`,
  {
    ...usage,
    schema: {
      properties: {
        status: open,
        spec: {
          required: ['limit'],
          properties: { limit: { required: ['cpu'], properties: { cpu: { type: 'number' } } } },
        },
      },
    },
  },
)

sound(
  'an amount is only handed on, and a node label is no amount',
  `
  function GetReplicas(obj)
    local claim = { nodeSelector = { cpu = (obj.spec.nodeSelector or {}).cpu } }
    return 1, { resourceRequest = { cpu = obj.spec.cpu, memory = "1Ki" }, nodeClaim = claim }
  end`,
  { object: widget({ spec: { cpu: 2, nodeSelector: { cpu: '64' } } }) },
)

sound(
  'a status repeats an amount in whatever spelling it has',
  `
  function ReflectStatus(obj)
    return { cpu = ((obj.status or {}).used or {}).cpu }
  end`,
  usage,
)
