import { faultsOf, sound, widget } from '../testing/scripts.ts'

const faulty = faultsOf('bad-return')
const serving = {
  object: widget({ spec: { replicas: 1, selector: { disk: 'ssd' } }, status: { phase: 'Serving' } }),
}

faulty(
  'the end is reachable, which a probe runs into too',
  `
  function InterpretHealth(obj)
    if obj.status ~= nil then
      return obj.status.phase == "Serving"
    end
  end`,
  serving,
  { marks: 'end', fix: '  end\n  return false\nend' },
)

faulty(
  'a bare return',
  `
  function ReflectStatus(obj)
    if obj.status == nil then return end
    return obj.status
  end`,
  serving,
  { marks: 'return', fix: 'then return {} end' },
)

faulty(
  'the object is changed but not returned',
  `
  function ReviseReplica(obj, count)
    obj.spec.replicas = count -- as scheduled
  end`,
  serving,
  { marks: 'end', fix: 'scheduled\n  return obj\nend', mendsResult: { revised: { spec: { replicas: 3 } } } },
)

faulty(
  'the function is local',
  `
  local function InterpretHealth(obj)
    return (obj.status or {}).phase == "Serving"
  end`,
  serving,
  { marks: 'InterpretHealth', fix: 'function InterpretHealth', mendsResult: { healthy: true } },
)

faulty(
  'the function is named after the operation',
  `
  function InterpretStatus(obj)
    return obj.status or {}
  end`,
  { ...serving, operation: 'InterpretStatus' },
  { marks: 'InterpretStatus', fix: 'function ReflectStatus', mendsResult: { status: { phase: 'Serving' } } },
)

faulty(
  'the chunk returns a module',
  `
  local M = {}
  function ReflectStatus(obj)
    return obj.status or {}
  end
  return M`,
  serving,
  { marks: 'return M', fix: 'end\n\n', mendsResult: { status: { phase: 'Serving' } } },
)

faulty(
  'a string for a boolean',
  `
  function InterpretHealth(obj)
    return "Healthy"
  end`,
  serving,
  { marks: 'return "Healthy"', says: 'result type 3 is not bool' },
)

faulty(
  'one table in two places',
  `
  function ReflectStatus(obj)
    return { a = obj.spec.selector, b = obj.spec.selector }
  end`,
  serving,
  { marks: 'return { a = obj.spec.selector, b = obj.spec.selector }', says: 'recursively nested' },
)

faulty(
  'a loop can be left',
  `
  function GetReplicas(obj)
    while true do
      if obj.spec.paused then break end
      return 1
    end
  end`,
  serving,
  { marks: 'end', corrected: ['break', 'return 0'] },
)

sound(
  'every branch returns or raises',
  `
  local function decide(obj)
    if obj.status == nil then
      return false
    elseif obj.status.phase ~= "Unheard of" then
      do return obj.status.phase == "Serving" end
    else
      error("unknown phase")
    end
  end
  InterpretHealth = decide`,
  serving,
)

sound(
  'a helper may return nothing, and the function may be set through _G',
  `
  _G.GetDependencies = function(obj)
    local refs = {}
    local function add(name)
      if name == nil then return end
      table.insert(refs, { apiVersion = "v1", kind = "Secret", name = name, namespace = obj.metadata.namespace })
    end
    add(obj.spec.secret)
    repeat return refs until false
  end`,
  serving,
)
