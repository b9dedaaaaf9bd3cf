import { clusters, faultsOf, sound, widget } from '../testing/scripts.ts'

const faulty = faultsOf('skipped-assignment')
const fresh = { object: widget() }
const health = (...statements) =>
  `function InterpretHealth(obj)\n  ${statements.join('\n  ')}\n  return ok == true\nend`

faulty(
  'a cluster inherits the phase of the one before',
  `
  function AggregateStatus(obj, items)
    local phases, phase = {}
    for _, item in ipairs(items or {}) do
      phase = item.status and item.status.phase
      phases[item.clusterName] = phase
    end
    obj.status = { phases = phases }
    return obj
  end`,
  { ...fresh, items: clusters({ phase: 'Up' }) },
  { marks: 'item.status', fix: 'local value = item.status and item.status.phase\n    phase = value' },
)

faulty(
  'a flag stays true',
  health('local ok = true', 'ok = obj.spec.paused or (obj.spec.tls and obj.spec.tls.on)'),
  fresh,
  { marks: 'obj.spec.tls', fix: 'ok = value', mendsResult: { healthy: false } },
)

sound('a declaration', health('local ok = obj.status and obj.status.ready'), fresh)
sound('a local that is still nil', health('local ok', 'ok = obj.status and obj.status.ready'), fresh)
sound('a comparison', health('local ok = true', 'ok = obj.status ~= nil and obj.status.ready'), fresh)
sound('a local operand', health('local ok, status = true, obj.status', 'ok = status and status.ready'), fresh)
sound('a default', health('local ok = true', 'ok = obj.status and obj.status.ready or false'), fresh)
