import { describe } from 'vitest'
import { crdOf, soundCustomization, twinsOf } from '../testing/customizations.ts'
import { widget } from '../testing/scripts.ts'

/** An AggregateStatus with these lines before, in and after its loop over the members' statuses. */
const aggregating = (before, inLoop, after) => `
function AggregateStatus(obj, items)
  items = items or {}
  obj.status = obj.status or {}
  ${before}
  for _, item in ipairs(items) do
    local status = item.status or {}
    ${inLoop}
  end
  ${after}
  return obj
end`

const withGenerations = `
function ReflectStatus(obj)
  return {
    generation = obj.metadata.generation,
    observedGeneration = (obj.status or {}).observedGeneration,
    resourceTemplateGeneration = tonumber(obj.metadata.annotations["resourcetemplate.karmada.io/generation"]),
  }
end`
const CURRENT =
  'status.resourceTemplateGeneration == obj.metadata.generation and status.observedGeneration == status.generation'
const countingCurrent = (test, count = 'current + 1') =>
  withGenerations +
  aggregating(
    'local current = 0',
    `if ${test} then current = ${count} end`,
    'if current == #items then obj.status.observedGeneration = obj.metadata.generation end',
  )

describe('one member is itself', () => {
  const misreported = twinsOf('member-misreported')

  misreported(
    'a line in a nested map ends in its neighbour’s field',
    aggregating(
      'local head, worker = { active = 0 }, { active = 0, failed = 0 }',
      `head.active = head.active + ((status.head or {}).active or 0)
    worker.active = worker.active + ((status.worker or {}).failed or 0)
    worker.failed = worker.failed + ((status.worker or {}).failed or 0)`,
      'obj.status = { head = head, worker = worker }',
    ),
    ['{}).failed', '{}).active'],
    { marks: 'worker.active', says: "members' `status.worker.failed`" },
  )

  misreported(
    'a field is reflected twice, and its neighbour is in no sample',
    `
    function ReflectStatus(obj)
      local status = obj.status or {}
      return { url = status.artifact, artifact = status.artifact }
    end`,
    ['url = status.artifact', 'url = status.url'],
    { marks: 'url = status.artifact' },
  )

  soundCustomization(
    'a field is renamed, a count is derived, and clusters are counted',
    `
function ReflectStatus(obj)
  local status = obj.status or {}
  return { up = status.readyReplicas, all = status.replicas }
end${aggregating(
      'local up, all = 0, 0',
      'up, all = up + (status.up or 0), all + (status.all or 0)',
      'obj.status = { replicas = all, readyReplicas = up, unavailableReplicas = all - up, clusters = #items }',
    )}`,
    { objects: [widget({ status: { replicas: 3, readyReplicas: 2, unavailableReplicas: 1 } })] },
  )
})

describe('every member counts', () => {
  const miscounted = twinsOf('member-miscounted')

  miscounted(
    'the first member’s count stays',
    aggregating(
      'local matched',
      'matched = matched or 0 + (status.matched or 0)',
      'obj.status.matched = matched',
    ),
    ['matched or 0 +', '(matched or 0) +'],
    { says: 'only the first' },
  )

  miscounted(
    'twins are less ready than one',
    aggregating(
      'local ready = 0',
      'if status.phase == "Running" then ready = math.max(ready, 1) end',
      'obj.status.ready = ready > 0 and ready == #items',
    ),
    ['math.max(ready, 1)', 'ready + 1'],
    { says: 'with two such members it is `false`' },
  )

  miscounted(
    'a counter is stuck at 1',
    aggregating(
      'local up = 0',
      'if status.phase == "Running" then up = 1 end',
      'obj.status.runningClusters = up',
    ),
    ['up = 1', 'up = up + 1'],
    { says: 'however many' },
  )

  miscounted(
    'an amount starts from zero for each member',
    `local kube = require("kube")${aggregating('local cpu', 'cpu = kube.resourceAdd("0", tostring(status.cpu or 0))', 'obj.status.cpu = cpu')}`,
    ['resourceAdd("0"', 'resourceAdd(cpu or "0"'],
  )

  soundCustomization(
    'extremes, and one member’s revision',
    aggregating(
      'local lag, least, revision = 0',
      `lag = math.max(lag, status.lag or 0)
    least = math.min(least or math.huge, status.quorum or 0)
    revision = (status.revision or 0) + 0`,
      'obj.status = { lag = lag, quorum = least, revision = revision }',
    ),
  )

  twinsOf('item-miscounted')(
    'only the last group shows',
    `
    function GetReplicas(obj)
      local total = 0
      for _, group in ipairs(obj.spec.groups) do total = group.replicas or 0 end
      return total
    end`,
    ['= group.replicas or 0', '= total + (group.replicas or 0)'],
    { marks: 'total' },
  )

  twinsOf('status-not-aggregated')(
    'a field is read and never stored',
    aggregating(
      'local started',
      'if status.startTime and (not started or status.startTime < started) then started = status.startTime end',
      'obj.status.seen = started ~= nil or true',
    ),
    ['seen = started ~= nil or true', 'startTime = started'],
    { says: 'nothing of it reaches' },
  )
})

twinsOf('member-order')(
  'the carried variable is blamed, also for a release whose Lua is parsed apart',
  aggregating(
    'local done, over = 0, false',
    'if status.phase == "Succeeded" then over = true end\n    if over then done = done + 1 end',
    'obj.status.done = done',
  ),
  ['if status.phase == "Succeeded" then over = true end', 'over = status.phase == "Succeeded"'],
  { marks: 'over', says: '`over` is carried', release: '1.12' },
)

twinsOf('member-order')(
  'nil passes a test for the empty text',
  aggregating(
    'local url = ""',
    'if item.status and status.url ~= "" then url = status.url end',
    'obj.status.url = url',
  ),
  ['item.status and', 'status.url and'],
  { marks: 'url', says: 'erases' },
)

describe('it catches up', () => {
  const catchesUp = twinsOf('never-catches-up')

  catchesUp(
    'a late member’s own generation is compared with the template’s',
    countingCurrent(`${CURRENT} and status.generation >= obj.metadata.generation`),
    [' and status.generation >= obj.metadata.generation', ''],
    { says: 'after a cluster joins' },
  )

  catchesUp(
    'an old failure is never cleared',
    aggregating(
      'local failed',
      'if status.phase == "Failed" then failed = item.clusterName end',
      'if failed then obj.status.failedIn = failed end',
    ),
    ['if failed then obj.status.failedIn = failed end', 'obj.status.failedIn = failed'],
    { marks: 'obj.status.failedIn', says: 'after a cluster fails' },
  )

  catchesUp(
    'one count is forgotten when no cluster is left',
    aggregating(
      'if #items == 0 then obj.status.replicas = 0 return obj end\n  local all, ready = 0, 0',
      'all, ready = all + (status.replicas or 0), ready + (status.readyReplicas or 0)',
      'obj.status = { replicas = all, readyReplicas = ready }',
    ),
    ['obj.status.replicas = 0', 'obj.status = { replicas = 0, readyReplicas = 0 }'],
    { says: '`status.readyReplicas` stays' },
  )

  twinsOf('stale-generation')(
    'a member on an older template counts as current',
    countingCurrent('status.observedGeneration == status.generation and status.resourceTemplateGeneration'),
    [
      'and status.resourceTemplateGeneration',
      'and status.resourceTemplateGeneration == obj.metadata.generation',
    ],
    { says: 'has not reached one cluster' },
  )

  twinsOf('stale-generation')(
    'only a nested condition shows the generation',
    `
    function InterpretHealth(obj)
      for _, parent in ipairs((obj.status or {}).parents or {}) do
        for _, each in ipairs(parent.conditions or {}) do
          if each.type == "Accepted" then return each.status == "True" end
        end
      end
      return false
    end`,
    ['== "True"', '== "True" and each.observedGeneration == obj.metadata.generation'],
    {
      objects: [
        widget({
          metadata: { generation: 2 },
          status: {
            parents: [{ conditions: [{ type: 'Accepted', status: 'True', observedGeneration: 2 }] }],
          },
        }),
      ],
    },
  )
})

twinsOf('entry-overwritten')(
  'a second loop starts again at 1',
  `
  function GetDependencies(obj)
    local refs, namespace = {}, obj.metadata.namespace
    for i, name in ipairs(obj.spec.secrets or {}) do
      refs[i] = { apiVersion = "v1", kind = "Secret", name = name, namespace = namespace }
    end
    for j, name in ipairs(obj.spec.configs or {}) do
      refs[j] = { apiVersion = "v1", kind = "ConfigMap", name = name, namespace = namespace }
    end
    return refs
  end`,
  ['refs[j]', 'refs[#refs + 1]'],
  { marks: 'refs[j]' },
)

twinsOf('pod-part-missed')(
  'each container’s request replaces the last',
  `
  local kube = require("kube")
  function GetReplicas(obj)
    local cpu = "0"
    for _, container in ipairs(obj.spec.template.spec.containers) do
      cpu = kube.resourceAdd("0", tostring(((container.resources or {}).requests or {}).cpu or 0))
    end
    return 1, { resourceRequest = { cpu = cpu } }
  end`,
  ['resourceAdd("0"', 'resourceAdd(cpu'],
  { says: 'a pod with a sidecar' },
)

twinsOf('replicas-mismatch')(
  'a second field gets the count',
  `
  function GetReplicas(obj)
    return obj.spec.replicas or 1
  end
  function ReviseReplica(obj, count)
    obj.spec.replicas, obj.spec.minAvailable, obj.spec.port = count, count, count
    return obj
  end`,
  [', obj.spec.port = count, count, count', ' = count, count'],
  { says: '`spec.port`', objects: [widget({ spec: { replicas: 3, minAvailable: 2, port: 80 } })] },
)

twinsOf('valid-input-fails')(
  'a table lacks one value of an enum',
  `
  local SIZES = { small = 1, large = 4 }
  function GetReplicas(obj)
    return 2 * SIZES[obj.spec.size]
  end`,
  ['large = 4', 'large = 4, huge = 9'],
  {
    says: '"huge"',
    crd: crdOf({
      spec: {
        type: 'object',
        required: ['size'],
        properties: { size: { type: 'string', enum: ['small', 'large', 'huge'] } },
      },
    }),
  },
)
