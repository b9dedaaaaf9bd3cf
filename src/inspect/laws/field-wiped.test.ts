import { faultsOf, sound, widget } from '../testing/scripts.ts'

const faulty = faultsOf('field-wiped')
const spec = { size: 'large', paused: false, scale: { min: 1, max: 5 }, note: null }
const pair = { object: widget({ metadata: { labels: { team: 'a' } }, spec, status: { phase: 'Up' } }) }

faulty(
  'a parent is replaced',
  `
  function ReviseReplica(obj, count)
    obj.spec.scale = { min = count }
    return obj
  end`,
  pair,
  {
    marks: 'obj.spec.scale = { min = count }',
    says: '`spec.scale.max`',
    fix: '  obj.spec.scale.min = count\n',
    mendsResult: { revised: { spec: { scale: { min: 3, max: 5 } } } },
  },
)

faulty(
  'nil is copied through locals',
  `
  function Retain(desired, observed)
    local wanted, live = desired.spec, observed.spec
    wanted.paused = live.paused
    return desired
  end`,
  pair,
  {
    marks: 'wanted.paused = live.paused',
    says: 'an observed object without spec.paused',
    fix: '  if live.paused ~= nil then\n    wanted.paused = live.paused\n  end\n',
  },
)

faulty(
  'the whole live spec is taken',
  `
  function Retain(desired, observed)
    desired.spec = observed.spec
    return desired
  end`,
  pair,
  { marks: 'desired.spec = observed.spec' },
)

faulty(
  'the labels are replaced',
  `
  function Retain(desired, observed)
    desired.metadata.labels = { ["example.io/kept"] = "true" }
    return desired
  end`,
  pair,
  {
    marks: 'desired.metadata.labels = { ["example.io/kept"] = "true" }',
    fix: 'desired.metadata.labels["example.io/kept"] = "true"',
    mendsResult: { retained: { metadata: { labels: { team: 'a' } } } },
  },
)

faulty(
  'a new object is returned',
  `
  function ReviseReplica(obj, count)
    return { apiVersion = obj.apiVersion, kind = obj.kind, metadata = obj.metadata, spec = { replicas = count } }
  end`,
  pair,
  {
    marks:
      'return { apiVersion = obj.apiVersion, kind = obj.kind, metadata = obj.metadata, spec = { replicas = count } }',
  },
)

sound(
  'keys that are set to nil on purpose, even the last of their map',
  `
  function Retain(desired, observed)
    desired.spec.size = nil
    desired.metadata.labels["team"] = nil
    for _, key in ipairs({ "min" }) do desired.spec.scale[key] = nil end
    desired.status = nil
    return desired
  end`,
  pair,
)

sound(
  'a list is one value',
  `
  function ReviseReplica(obj, count)
    obj.spec.shards = { { name = "only" } }
    return obj
  end`,
  { object: widget({ spec: { shards: [{ name: 'a', size: 1 }, { name: 'b' }] } }) },
)
