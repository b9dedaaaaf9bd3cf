import { clusters, faultsOf, sound, widget } from '../testing/scripts.ts'

const faulty = faultsOf('global-leak')
const fleet = { object: widget(), items: clusters({ ready: 1 }, { ready: 2 }) }

faulty(
  'a total starts from itself',
  `
  function AggregateStatus(obj, items)
    total = total or 0
    for _, item in ipairs(items or {}) do
      ready = (item.status or {}).ready or 0
      total = total + ready
    end
    obj.status = { ready = total }
    return obj
  end`,
  fleet,
  { marks: 'total', says: 'from `3` to `6`', fix: '  local total = 0\n' },
)

faulty(
  'a top-level list is kept',
  `
  names = names or {}
  function AggregateStatus(obj, items)
    for _, item in ipairs(items or {}) do table.insert(names, item.clusterName) end
    obj.status = { names = names }
    return obj
  end`,
  fleet,
  { marks: 'names', fix: 'local names = {}' },
)

faulty(
  'a value is set only when its field is there',
  `
  function ReflectStatus(obj)
    if obj.status ~= nil then phase = obj.status.phase end
    return { phase = phase }
  end`,
  { object: widget({ status: { phase: 'Serving' } }) },
  { marks: 'phase', says: 'an object without status', fix: '  local phase\n' },
)

faulty(
  'a flag is set in a helper',
  `
  local function note(status)
    if status.phase == "Serving" then good = true end
  end
  function InterpretHealth(obj)
    note(obj.status or {})
    return good == true
  end`,
  { object: widget({ status: { phase: 'Serving' } }) },
  { marks: 'good', fix: 'local good = false\n\nlocal function' },
)

faulty(
  'a built-in is used as a variable',
  `
  function GetReplicas(obj)
    type = obj.spec.type
    return type == "ha" and 3 or 1
  end`,
  { object: widget() },
  { marks: 'type', fix: 'local type = obj.spec.type' },
)

faulty(
  'a library function is replaced',
  `
  function math.max(a, b) return a end
  function GetReplicas(obj) return 1 end`,
  { object: widget() },
  { marks: 'math.max' },
)

faulty(
  'state hides in a module',
  `
  local kube = require("kube")
  function GetReplicas(obj)
    kube.calls = (kube.calls or 0) + 1
    return kube.calls
  end`,
  { object: widget() },
  { marks: 'kube.calls' },
)

sound(
  'globals that are written before they are read',
  `
  kube = require("kube")
  seen = {}
  function count(item) return (item.status or {}).ready or 0 end
  function AggregateStatus(obj, items)
    total = 0
    for _, item in ipairs(items or {}) do
      table.insert(seen, item.clusterName)
      total = total + count(item)
    end
    obj.status = { ready = total, seen = seen }
    return obj
  end`,
  fleet,
)

sound(
  'a local may hide a built-in',
  `
  function GetReplicas(obj)
    local type, error = obj.spec.type, nil
    error = type == nil
    return error and 0 or 1
  end`,
  { object: widget() },
)
