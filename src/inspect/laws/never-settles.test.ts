import { clusters, faultsOf, sound, widget } from '../testing/scripts.ts'

const faulty = faultsOf('never-settles')
const fleet = { object: widget(), items: clusters({ ready: 1 }, { ready: 2 }) }
const pair = {
  desired: widget({ spec: { hosts: ['a'] } }),
  observed: widget({ spec: { hosts: ['a', 'b'] }, status: { phase: 'Up' } }),
}

faulty(
  'a list grows',
  `
  function AggregateStatus(obj, items)
    obj.status = obj.status or {}
    local names = obj.status.names or {}
    for _, item in ipairs(items or {}) do table.insert(names, item.clusterName) end
    obj.status.names = names
    return obj
  end`,
  fleet,
  { marks: 'obj.status.names', says: 'a list of 2 to a list of 4', fix: 'local names = {}' },
)

faulty(
  'a total is added to in place',
  `
  function AggregateStatus(obj, items)
    obj.status = obj.status or {}
    for _, item in ipairs(items or {}) do
      obj.status.ready = (obj.status.ready or 0) + ((item.status or {}).ready or 0)
    end
    return obj
  end`,
  fleet,
  { marks: 'obj.status.ready', corrected: ['obj.status or {}', '{}'] },
)

faulty(
  'Retain appends what it appended before',
  `
  function Retain(desired, observed)
    for _, host in ipairs(observed.spec.hosts) do table.insert(desired.spec.hosts, host) end
    return desired
  end`,
  pair,
  { marks: 'observed.spec.hosts' },
)

faulty(
  'Retain stamps the time',
  `
  function Retain(desired, observed)
    desired.metadata.annotations = { synced = tostring(os.time()) }
    return desired
  end`,
  pair,
  {
    marks: 'os.time()',
    says: 'An hour later',
    corrected: ['tostring(', '(observed.metadata.annotations or {}).synced or tostring('],
  },
)

sound(
  'Retain copies from a status that the next call sees again',
  `
  function Retain(desired, observed)
    desired.spec.lastPhase = (observed.status or {}).phase
    return desired
  end`,
  pair,
)

sound(
  'only the status of an aggregated object is written',
  `
  function AggregateStatus(obj, items)
    obj.metadata.annotations = { seen = tostring(os.time()) }
    obj.status = { clusters = #(items or {}) }
    return obj
  end`,
  fleet,
)
