import { clusters, faultsOf, sound, widget } from '../testing/scripts.ts'

const faulty = faultsOf('status-missing')
const serving = { object: widget({ status: { phase: 'Serving', address: '192.0.2.1' } }) }

faulty(
  'health indexes the status',
  `
  function InterpretHealth(obj)
    return obj.status.phase == "Serving"
  end`,
  serving,
  {
    marks: 'obj.status',
    says: 'Health is Unknown',
    fix: '  if obj.status == nil then\n    return false\n  end\n  return obj',
  },
)

faulty(
  'health takes no status for good news',
  `
  function InterpretHealth(obj)
    if obj.status == nil then return true end
    return obj.status.phase == "Serving"
  end`,
  serving,
  { marks: 'return true', says: 'nothing has started', fix: 'return false' },
)

faulty(
  'health looks only for failure, and the sample has no status either',
  `
  function InterpretHealth(obj)
    for _, c in ipairs((obj.status or {}).conditions or {}) do
      if c.type == "Failed" and c.status == "True" then return false end
    end
    return true
  end`,
  { object: widget() },
  { marks: 'return true', fix: 'obj.status == nil', mendsResult: { healthy: false } },
)

faulty(
  '`and` hands on nil instead of false',
  `
  function InterpretHealth(obj)
    return obj.status and obj.status.phase == "Serving"
  end`,
  serving,
  { marks: 'return obj.status and obj.status.phase == "Serving"', fix: '"Serving" or false' },
)

faulty(
  'several reads share one local',
  `
  function ReflectStatus(obj)
    return { phase = obj.status.phase, address = obj.status.address }
  end`,
  serving,
  {
    marks: 'obj.status',
    fix: 'local status = obj.status or {}\n  return { phase = status.phase, address = status.address }',
  },
)

faulty(
  'a helper gets the status',
  `
  local function summary(status)
    return { phase = status.phase }
  end
  function ReflectStatus(obj)
    return summary(obj.status)
  end`,
  serving,
  { marks: 'status', fix: '(status or {}).phase' },
)

faulty(
  'Retain reads the live status',
  `
  function Retain(desired, observed)
    if observed.status.address ~= nil then desired.spec.address = observed.status.address end
    return desired
  end`,
  {
    desired: widget({ spec: { size: 1 } }),
    observed: widget({ spec: { size: 1 }, status: { address: 'a' } }),
  },
  {
    marks: 'observed.status',
    says: 'The member keeps its object',
    fix: 'local status = observed.status or {}\n  if status.address',
  },
)

faulty(
  'the aggregator writes through a local',
  `
  function AggregateStatus(obj, items)
    local status = obj.status
    status.clusters = #(items or {})
    return obj
  end`,
  { ...serving, items: clusters({}) },
  { marks: 'status', fix: 'obj.status = obj.status or {}\n  local status = obj.status' },
)

sound(
  'a kind without a status is always healthy',
  `
  function InterpretHealth(obj)
    return true
  end`,
  serving,
)
