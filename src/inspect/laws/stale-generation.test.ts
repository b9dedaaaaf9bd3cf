import { clusters, faultsOf, sound, widget } from '../testing/scripts.ts'

const faulty = faultsOf('stale-generation')
const at = (status) => ({ object: widget({ metadata: { generation: 4 }, status }) })
const ready = at({ conditions: [{ type: 'Ready', status: 'True', observedGeneration: 4 }] })
const fleet = {
  ...at({}),
  items: clusters({ generation: 2, observedGeneration: 2 }, { generation: 3, observedGeneration: 3 }),
}

faulty(
  'health ignores the generation',
  `
  function InterpretHealth(obj)
    return (obj.status or {}).phase == "Up"
  end`,
  at({ phase: 'Up', observedGeneration: 4 }),
  {
    marks: 'return (obj.status or {}).phase == "Up"',
    fix: 'observedGeneration ~= obj.metadata.generation then',
  },
)

faulty(
  "health ignores a condition's generation",
  `
  function InterpretHealth(obj)
    for _, c in ipairs((obj.status or {}).conditions or {}) do
      if c.type == "Ready" then return c.status == "True" end
    end
    return false
  end`,
  ready,
  {
    marks: 'return c.status == "True"',
    corrected: ['"True"', '"True" and c.observedGeneration == obj.metadata.generation'],
  },
)

faulty(
  "the highest of the clusters' counters is published",
  `
  function AggregateStatus(obj, items)
    local seen = 0
    for _, item in ipairs(items or {}) do
      seen = math.max(seen, (item.status or {}).observedGeneration or 0)
    end
    obj.status = { observedGeneration = seen }
    return obj
  end`,
  fleet,
  { marks: 'observedGeneration = seen', says: '103' },
)

faulty(
  "a cluster's whole status is published",
  `
  function AggregateStatus(obj, items)
    if items ~= nil and #items > 0 then obj.status = items[1].status end
    return obj
  end`,
  fleet,
  { marks: 'obj.status' },
)

sound(
  'a kind that reports no generation',
  `
  function InterpretHealth(obj)
    return (obj.status or {}).phase == "Up"
  end`,
  at({ phase: 'Up' }),
)

sound(
  'an unhealthy sample says nothing',
  `
  function InterpretHealth(obj)
    return (obj.status or {}).phase == "Up"
  end`,
  at({ phase: 'Down', observedGeneration: 4 }),
)

sound(
  'a hash is no generation',
  `
  function InterpretHealth(obj)
    return (obj.status or {}).phase == "Up"
  end`,
  at({ phase: 'Up', observedGeneration: '7f9c6d' }),
)
