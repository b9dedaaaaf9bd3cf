import { expect, test } from 'vitest'
import { contextOf, crdOf, soundCustomization, twinsOf, warningsOn } from '../testing/customizations.ts'
import { widget } from '../testing/scripts.ts'

const notAggregated = twinsOf('status-not-aggregated')
const notReflected = twinsOf('status-not-reflected')
const masked = twinsOf('bad-member-masked')
const live = (...statuses) => ({ objects: statuses.map((status) => widget({ status })) })

const byLists = (reflected, summed) => `
  local function pick(from, names)
    local picked = {}
    for i = 1, #names do picked[names[i]] = from[names[i]] end
    return picked
  end
  function ReflectStatus(obj)
    return pick(obj.status or {}, { ${reflected} })
  end
  local SUMMED = { ${summed} }
  function AggregateStatus(obj, items)
    obj.status = {}
    for _, item in pairs(items or {}) do
      for name in pairs(SUMMED) do
        obj.status[name] = (obj.status[name] or 0) + (item.status and item.status[name] or 0)
      end
    end
    return obj
  end`

notAggregated(
  'lists of names',
  byLists('"active", "failed"', 'active = true'),
  ['active = true', 'active = true, failed = true'],
  { says: '`failed`' },
)
notReflected(
  'lists of names',
  byLists('"active"', 'active = true, failed = true'),
  ['"active"', '"active", "failed"'],
  { says: '`status.failed`' },
)

notReflected(
  'a nested field is misspelt',
  `
  function ReflectStatus(obj)
    local workers = (obj.status or {}).workers or {}
    return { workers = { readyCount = workers.ready } }
  end
  function AggregateStatus(obj, items)
    local ready = 0
    for _, item in ipairs(items or {}) do
      ready = ready + (((item.status or {}).workers or {}).readyCounts or 0)
    end
    obj.status = { ready = ready }
    return obj
  end`,
  ['readyCounts', 'readyCount'],
  { fixes: true },
)

notReflected(
  'a copy is filtered by a set',
  `
  local KEEP = { active = true }
  function ReflectStatus(obj)
    local kept = {}
    for key, value in pairs(obj.status or {}) do
      if KEEP[key] then kept[key] = value end
    end
    return kept
  end
  function AggregateStatus(obj, items)
    local pods = 0
    for _, item in ipairs(items or {}) do
      local status = item.status or {}
      pods = pods + (status.active or 0) + (status.waiting or 0)
    end
    obj.status = { pods = pods }
    return obj
  end`,
  ['active = true', 'active = true, waiting = true'],
)

const sumsReplicas = `
  function AggregateStatus(obj, items)
    local total = { replicas = 0 }
    for _, item in ipairs(items or {}) do
      for name, sum in pairs(total) do total[name] = sum + ((item.status or {})[name] or 0) end
    end
    obj.status = total
    return obj
  end`

notAggregated(
  'ReflectStatus passes the whole status on',
  `
  function ReflectStatus(obj)
    return obj.status or {}
  end${sumsReplicas}`,
  ['replicas = 0', 'replicas = 0, readyReplicas = 0'],
  live({ replicas: 2, readyReplicas: 1, revision: 'a' }),
)

const counts = { type: 'object', properties: { replicas: { type: 'integer' }, pods: { type: 'integer' } } }
notAggregated(
  'the scale subresource, with no sample',
  sumsReplicas,
  ['replicas = 0', 'replicas = 0, pods = 0'],
  {
    says: '`status.pods`',
    crd: crdOf(
      { spec: counts, status: counts },
      { status: {}, scale: { specReplicasPath: '.spec.replicas', statusReplicasPath: '.status.pods' } },
    ),
  },
)

test('the scripts of two customizations of one target are judged together', async () => {
  const { draft: other } = contextOf('function ReflectStatus(obj)\n  return { replicas = 1, lag = 2 }\nend')
  const idsWith = async (draft) =>
    (await warningsOn(contextOf(sumsReplicas, { installed: [draft] }))).map(({ id }) => id)

  expect(await idsWith(other)).toEqual(['status-not-aggregated'])
  expect(await idsWith({ ...other, target: { ...other.target, kind: 'Gizmo' } })).toEqual([])
})

soundCustomization(
  'fields are renamed on the way, or listed for each cluster',
  `
  function ReflectStatus(obj)
    local status = obj.status or {}
    return { up = status.readyReplicas, phase = status.phase, paused = status.paused }
  end
  function AggregateStatus(obj, items)
    local ready, clusters = 0, {}
    for _, item in ipairs(items or {}) do
      ready = ready + ((item.status or {}).up or 0)
      clusters[item.clusterName] = item.status
    end
    obj.status = { readyReplicas = ready, clusters = clusters }
    return obj
  end`,
  live({ readyReplicas: 2, phase: 'Running', paused: false }),
)

masked(
  'the status of the first cluster is copied',
  `
  function AggregateStatus(obj, items)
    local chosen = {}
    for _, item in ipairs(items or {}) do
      if item.status ~= nil and (chosen.phase == nil) then chosen = item.status end
    end
    obj.status = chosen
    return obj
  end`,
  ['== nil)', '== nil or item.status.phase ~= "Bound")'],
  live({ phase: 'Bound' }),
)

masked(
  'an early return takes any healthy item for all',
  `
  local function isWell(items)
    for _, item in ipairs(items) do
      if item.health == "Healthy" then return true end
    end
    return false
  end
  function AggregateStatus(obj, items)
    obj.status = { state = isWell(items or {}) and "Ready" or "Degraded" }
    return obj
  end`,
  [
    /== "Healthy" then return true end(\s+end\s+)return false/,
    '~= "Healthy" then return false end$1return true',
  ],
)

masked(
  'a text that only InterpretHealth gives a meaning',
  `
  function ReflectStatus(obj)
    return { colour = (obj.status or {}).light }
  end
  function AggregateStatus(obj, items)
    local light
    for i = 1, #(items or {}) do
      light = (items[i].status or {}).colour or "Amber"
    end
    obj.status = { light = light }
    return obj
  end
  function InterpretHealth(obj)
    return (obj.status or {}).light == "Teal"
  end`,
  [/(light = \(items.*)/, 'if light == nil or light == "Teal" then $1 end'],
  { says: '`status.light`' },
)

masked(
  'conditions are merged by type',
  `
  function AggregateStatus(obj, items)
    local byType, merged = {}, {}
    for _, item in ipairs(items or {}) do
      for _, each in ipairs((item.status or {}).conditions or {}) do
        if not byType[each.type] then byType[each.type] = each end
      end
    end
    for _, each in pairs(byType) do merged[#merged + 1] = each end
    obj.status = { conditions = merged }
    return obj
  end`,
  ['if not byType[each.type]', 'if not byType[each.type] or each.status ~= "True"'],
)

masked(
  'a flag for trouble is overwritten',
  `
  function AggregateStatus(obj, items)
    local degraded = false
    for _, item in ipairs(items or {}) do
      degraded = (item.status or {}).degraded == true
    end
    obj.status = { degraded = degraded }
    return obj
  end`,
  ['degraded = (item', 'degraded = degraded or (item'],
)

masked(
  'the phase is computed from the counts of the last cluster',
  `
  function AggregateStatus(obj, items)
    local phase = "Ready"
    for _, item in ipairs(items or {}) do
      local status = item.status or {}
      if (status.ready or 0) < (status.wanted or 1) then phase = "Degraded" else phase = "Ready" end
    end
    obj.status = { phase = phase }
    return obj
  end`,
  [' else phase = "Ready"', ''],
)

masked(
  'the best phase wins a ranking',
  `
  local ORDER = { "Running", "Pending", "Failed" }
  function AggregateStatus(obj, items)
    local present = {}
    for _, item in ipairs(items or {}) do present[(item.status or {}).phase or "Pending"] = true end
    obj.status = {}
    for _, phase in ipairs(ORDER) do
      if present[phase] then obj.status.phase = phase break end
    end
    return obj
  end`,
  ['"Running", "Pending", "Failed"', '"Failed", "Running", "Pending"'],
)

soundCustomization(
  'a job is running while any cluster runs it, unless one has failed',
  `
  function AggregateStatus(obj, items)
    local count = { Running = 0, Succeeded = 0, Failed = 0, Pending = 0 }
    local suspended, message = false, nil
    for _, item in ipairs(items or {}) do
      local status = item.status or {}
      local phase = status.phase or "Pending"
      count[phase] = (count[phase] or 0) + 1
      suspended = suspended or status.suspended == true
      message = message or status.message
    end
    local phase = "Pending"
    if count.Failed > 0 then phase = "Failed"
    elseif count.Running > 0 then phase = "Running"
    elseif count.Succeeded > 0 and count.Pending == 0 then phase = "Succeeded" end
    obj.status = { phase = phase, suspended = suspended, message = message }
    return obj
  end
  function InterpretHealth(obj)
    local GOOD = { Running = true, Succeeded = true }
    return GOOD[(obj.status or {}).phase or ""] == true
  end`,
)

soundCustomization(
  "ReflectStatus adds to the member's own status, and AggregateStatus clears a generation",
  `
  function ReflectStatus(obj)
    local status = obj.status or {}
    status.generation = obj.metadata.generation
    return status
  end
  function AggregateStatus(obj, items)
    obj.status = { newest = 0 }
    obj.status.observedGeneration = nil
    for _, item in ipairs(items or {}) do
      obj.status.newest = math.max(obj.status.newest, (item.status or {}).generation or 0)
    end
    return obj
  end
  function InterpretHealth(obj)
    return (obj.status or {}).lastUpdate ~= nil
  end`,
  live({ lastUpdate: { generation: 2 } }),
)

notAggregated(
  'a nested field',
  `
  function ReflectStatus(obj)
    local workers = (obj.status or {}).workers or {}
    return { workers = { ready = workers.ready, total = workers.total } }
  end
  function AggregateStatus(obj, items)
    obj.status = { ready = 0 }
    for _, item in ipairs(items or {}) do
      obj.status.ready = obj.status.ready + (((item.status or {}).workers or {}).ready or 0)
    end
    return obj
  end`,
  [', total = workers.total', ''],
  { says: '`workers.total`' },
)

notReflected(
  'several fields are cleared, one of them a count of failures',
  `
  function ReflectStatus(obj)
    local status = obj.status or {}
    status.failed, status.active = nil, nil
    return status
  end
  function AggregateStatus(obj, items)
    obj.status = { pods = 0 }
    for _, item in ipairs(items or {}) do
      obj.status.pods = obj.status.pods + ((item.status or {}).active or 0) + ((item.status or {}).failed or 0)
    end
    return obj
  end`,
  ['status.failed, status.active = nil, nil', ''],
  { says: '`status.active` and `status.failed` are nil' },
)

masked(
  'the last phase wins, and the healthy one sounds like work under way',
  `
  function InterpretHealth(obj)
    return (obj.status or {}).phase == "Baking"
  end
  function AggregateStatus(obj, items)
    local phase
    for _, item in ipairs(items or {}) do
      if true then phase = (item.status or {}).phase or "Pending" end
    end
    obj.status = { phase = phase or "Pending" }
    return obj
  end`,
  ['if true', 'if phase == nil or phase == "Baking"'],
  live({ phase: 'Baking' }),
)
