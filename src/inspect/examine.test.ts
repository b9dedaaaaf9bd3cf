import { describe, expect, test, vi } from 'vitest'
import { builtInScripts } from '../karmada/chain/built-in/scripts.ts'
import { noSamples } from '../karmada/model.ts'
import { examine } from './examine.ts'
import { staleGeneration } from './laws/stale-generation.ts'
import { contextOf, crdOf, soundCustomization, twinsOf, warningsOn } from './testing/customizations.ts'
import { podTemplate, run, widget } from './testing/scripts.ts'

const optional = twinsOf('optional-field-missing')
const deployment = { target: { apiVersion: 'apps/v1', kind: 'Deployment' } }
const callOf = (operation, observed) => ({
  operation,
  args: { observed },
  samples: { ...noSamples, observed: JSON.stringify(observed) },
})

describe('with no sample', () => {
  optional(
    'a path is split at run time',
    `
    local function get(value, path)
      for key in path:gmatch("[^.]+") do value = value and value[key] or nil end
      return value
    end
    function InterpretHealth(obj)
      if get(obj, "status.rollout.phase") ~= "Done" then return false end
      return get(obj, "status.rollout.readyReplicas") > 0
    end`,
    ['get(obj, "status.rollout.readyReplicas")', '(get(obj, "status.rollout.readyReplicas") or 0)'],
  )

  optional(
    'a branch that only a constant opens',
    `
    function GetReplicas(obj)
      if obj.spec.mode == "Single" then return 1 end
      if obj.spec.mode:lower() == "sharded" then return #obj.spec.template.spec.tolerations end
      return 2
    end`,
    ['#obj.spec.template.spec.tolerations', '#(obj.spec.template.spec.tolerations or {})'],
  )

  optional(
    'a pod that refers to nothing',
    `
    local kube = require("kube")
    function GetDependencies(obj)
      local all = {}
      for _, group in ipairs(obj.spec.groups) do
        for _, each in ipairs(kube.getPodDependencies(group.pod, obj.metadata.namespace)) do all[#all + 1] = each end
      end
      return all
    end`,
    ['obj.metadata.namespace))', 'obj.metadata.namespace) or {})'],
  )

  optional(
    'a count that ReflectStatus passes on as it is',
    `
    function ReflectStatus(obj)
      return { up = (obj.status or {}).readyReplicas, seen = true }
    end
    function AggregateStatus(obj, items)
      obj.status = { readyReplicas = 0 }
      for _, item in ipairs(items or {}) do
        if item.status and item.status.seen then obj.status.readyReplicas = obj.status.readyReplicas + item.status.up end
      end
      return obj
    end`,
    ['readyReplicas, seen', 'readyReplicas or 0, seen'],
  )

  optional(
    'a component count, through a helper',
    `
    local function part(name, count) return { name = name, replicas = count } end
    function GetComponents(obj)
      return { part("head", 1), part("workers", obj.spec.workers.size) }
    end`,
    ['replicas = count', 'replicas = count or 0'],
    { fixes: true, says: 'reads as 0' },
  )

  twinsOf('status-missing')(
    'health only rules out a bad condition',
    `
    function InterpretHealth(obj)
      if not obj.status then return false end
      for _, each in ipairs(obj.status.conditions or {}) do
        if each.type == "Degraded" and each.status == "True" then return false end
      end
      return true
    end`,
    ['if not obj.status', 'if not (obj.status or {}).conditions'],
    { fixes: true },
  )

  twinsOf('order-dependent')(
    'the last condition decides',
    `
    function InterpretHealth(obj)
      local conditions = (obj.status or {}).conditions or {}
      local last = conditions[#conditions]
      return last ~= nil and last.status == "True"
    end`,
    [
      'local last = conditions[#conditions]',
      'local last\n for _, each in ipairs(conditions) do if each.type == "Ready" then last = each end end',
    ],
  )

  twinsOf('bad-return')(
    'a filter keeps the indexes',
    `
    function GetComponents(obj)
      local parts = {}
      for i = 1, #obj.spec.roles do
        local role = obj.spec.roles[i]
        if role.enabled then parts[i] = { name = role.name, replicas = 1 } end
      end
      return parts
    end`,
    ['parts[i]', 'parts[#parts + 1]'],
    { fixes: true },
  )

  twinsOf('quantity-misuse')(
    'thousandths are cut off by hand',
    `
    local kube = require("kube")
    function GetReplicas(obj)
      local cpu = tostring(((obj.spec.resources or {}).requests or {}).cpu or "100m")
      local doubled = (tonumber(cpu:sub(1, -2)) or 0) * 2 .. "m"
      return 1, { resourceRequest = { cpu = doubled } }
    end`,
    [/\(tonumber.*/, 'kube.resourceAdd(cpu, cpu)'],
  )

  twinsOf('never-settles')(
    'a stamp is renewed once every cluster is done',
    `
    function AggregateStatus(obj, items)
      obj.status = obj.status or {}
      for _, item in ipairs(items or {}) do
        if (item.status or {}).stage ~= "Shipped" then return obj end
      end
      obj.status.finishedAt = os.date("!%Y-%m-%dT%H:%M:%SZ")
      return obj
    end`,
    ['= os.date', '= obj.status.finishedAt or os.date'],
  )

  twinsOf('never-settles')(
    'a count of failures starts from the old one',
    `
    function AggregateStatus(obj, items)
      local failures = (obj.status or {}).failures or 0
      for _, item in ipairs(items or {}) do failures = failures + ((item.status or {}).failures or 0) end
      obj.status = { failures = failures }
      return obj
    end`,
    ['(obj.status or {}).failures or 0', '0'],
    { fixes: true },
  )

  twinsOf('dependency-namespace')(
    'a pod template names no namespace',
    `
    local kube = require("kube")
    function GetDependencies(obj)
      local template = obj.spec.template
      return kube.getPodDependencies(template, (template.metadata or {}).namespace) or {}
    end`,
    ['(template.metadata or {})', 'obj.metadata'],
    { fixes: true },
  )

  twinsOf('global-leak')(
    'a list outlives the call',
    `
    function GetDependencies(obj)
      refs = refs or {}
      if obj.spec.secretName then
        table.insert(refs, { apiVersion = "v1", kind = "Secret", name = obj.spec.secretName, namespace = obj.metadata.namespace })
      end
      return refs
    end`,
    ['refs = refs or {}', 'refs = {}'],
  )

  soundCustomization(
    'an object that is managed elsewhere, or parked, needs no status',
    `
    function InterpretHealth(obj)
      local status = obj.status or {}
      if obj.spec.mode == "External" or obj.spec.suspend then return true end
      return (status.readyReplicas or 0) >= (obj.spec.replicas or 1)
    end`,
  )
})

describe("Kubernetes' own types", () => {
  const reading = (expression) => `
    function InterpretHealth(obj)
      local main = obj.spec.template.spec.containers[1]
      return obj.status.observedGeneration == obj.metadata.generation and (${expression}) ~= nil
    end`

  soundCustomization(
    'what a Deployment always has',
    reading(
      'obj.spec.replicas + #main.image + #obj.spec.strategy.type + #obj.spec.template.metadata.labels + #main.resources',
    ),
    deployment,
  )
  optional(
    'what a Deployment may lack',
    reading('main.resources.limits.cpu'),
    ['main.resources.limits.cpu', '(main.resources.limits or {}).cpu'],
    deployment,
  )

  test.each([
    ['apps/v1', 'Deployment'],
    ['apps/v1', 'DaemonSet'],
    ['batch/v1', 'Job'],
    ['v1', 'Service'],
    ['v1', 'Pod'],
  ])("Karmada's own rules for %s %s, as Lua, draw no warning", async (apiVersion, kind) => {
    const draft = { name: 'own', target: { apiVersion, kind }, scripts: builtInScripts[kind] }

    expect((await warningsOn({ ...contextOf(''), draft })).map(({ message }) => message).join()).toBe('')
  })
})

describe("the user's own inputs", () => {
  const unguarded = 'function InterpretHealth(obj)\n  return obj.status.phase == "Up"\nend'

  test('a call that shows the fault makes it an error, with its fix', async () => {
    const findings = await warningsOn(contextOf(unguarded, { calls: [callOf('InterpretHealth', widget())] }))

    expect(findings).toMatchObject([{ id: 'status-missing', severity: 'error', fix: {} }])
  })

  test('a provoking input shows the fault when it is run', async () => {
    const [{ provokedBy, operation }] = await warningsOn(contextOf(unguarded))

    expect(run({ operation, script: unguarded, samples: provokedBy }).error).toMatchObject({ line: 2 })
  })

  optional(
    'a sample has a pod without requests',
    `
    local kube = require("kube")
    function GetReplicas(obj)
      local needs = kube.accuratePodRequirements(obj.spec.template)
      needs.namespace = obj.metadata.namespace
      return 1, needs
    end`,
    ['template)', 'template) or {}'],
    { objects: [widget({ spec: { template: podTemplate() } })] },
  )

  optional(
    'a CRD leaves a field optional, with no sample',
    `
    function GetReplicas(obj)
      return obj.spec.pool.size
    end`,
    ['obj.spec.pool.size', '(obj.spec.pool or { size = 1 }).size'],
    {
      crd: crdOf({
        spec: {
          type: 'object',
          properties: { pool: { type: 'object', properties: { size: { type: 'integer', default: 2 } } } },
        },
      }),
    },
  )
})

describe('what was not probed is said', () => {
  const gapsIn = async (...given) => (await examine(contextOf(...given))).notChecked

  test('lines that no input reaches, but not a guard against the impossible', async () => {
    const script = `
      function GetReplicas(obj)
        if obj.metadata == nil then
          return 0
        end
        if obj.metadata.name:reverse() == "tegdiw" then
          return 2
        end
        return 1
      end`

    expect(await gapsIn(script)).toMatchObject([
      { id: 'lines-not-probed', message: expect.stringContaining('line 6,') },
    ])
  })

  test('a script that no guess suits, which is not blamed for it', async () => {
    const context = contextOf(
      'function GetReplicas(obj)\n  assert(obj.spec.key:byte() == 1)\n  return 1\nend',
    )

    expect(await examine(context)).toMatchObject({
      findings: [],
      notChecked: [{ id: 'not-probed' }],
    })
  })

  test('the fields that are taken for granted, once, until a guard or the CRD settles them', async () => {
    const scripts = (engine) => `
      function GetReplicas(obj)
        return ${engine}.count or 1
      end
      function GetComponents(obj)
        return { { name = "engine", replicas = ${engine}.count or 1 } }
      end`
    const engine = { type: 'object', properties: { count: { type: 'integer' } } }
    const crd = crdOf({ spec: { type: 'object', required: ['engine'], properties: { engine } } })

    expect(await gapsIn(scripts('obj.spec.engine'))).toEqual([
      {
        id: 'fields-assumed',
        message: expect.stringContaining('`spec.engine` is always set'),
        sharedBy: ['InterpretReplica', 'InterpretComponent'],
      },
    ])
    expect(await gapsIn(scripts('(obj.spec.engine or {})'))).toEqual([])
    expect(await gapsIn(scripts('obj.spec.engine'), { crd })).toEqual([])
  })

  test('a fault in one law, which costs no other law or script its findings', async () => {
    const check = vi.spyOn(staleGeneration, 'check').mockImplementation(() => {
      throw new RangeError('Invalid index')
    })
    const report = await examine(
      contextOf(`
        function GetReplicas(obj)
          return obj.spec.replicas + 17
        end
        function InterpretHealth(obj)
          return obj.status.phase == "Faulty"
        end`),
    )
    check.mockRestore()

    expect(report).toMatchObject({
      findings: [{ id: 'optional-field-missing' }, { id: 'status-missing' }],
      notChecked: [
        {
          id: 'review-failed',
          operation: 'InterpretHealth',
          message: expect.stringContaining('Invalid index'),
        },
      ],
    })
  })

  test('nothing, for conditions that are merged from lists of different lengths', async () => {
    const script = `
      function AggregateStatus(obj, items)
        local merged = {}
        for _, item in ipairs(items or {}) do
          for _, each in ipairs((item.status or {}).conditions or {}) do
            if not merged[each.type] or each.status ~= "True" then merged[each.type] = each end
          end
        end
        obj.status = { conditions = { merged.Ready or { type = "Ready", status = "Unknown" } } }
        return obj
      end`
    const lists = [['Synced', 'Issued', 'Ready'], ['Ready']].map((types) =>
      types.map((type) => ({ type, status: 'True' })),
    )
    const objects = lists.map((conditions) => widget({ status: { conditions } }))

    expect(await gapsIn(script, { objects })).toEqual([])
  })

  test('the inputs that the budget leaves out', async () => {
    const script = 'function InterpretHealth(obj)\n  for i = 1, 100000 do end\n  return false\nend'
    const calls = Array.from({ length: 800 }, (_, size) =>
      callOf('InterpretHealth', widget({ spec: { size } })),
    )

    expect(await gapsIn(script, { calls })).toMatchObject([
      { id: 'probes-skipped', message: expect.stringMatching(/^\d+ inputs of yours/) },
    ])
  })
})

test('an edit of one script reuses what another gave, unless it bears on that', async () => {
  const withReplicas = async (count) => {
    const context = contextOf(`
      function GetReplicas(obj)
        return ${count}
      end
      function InterpretHealth(obj)
        return obj.status.ready == obj.spec.pool.size
      end`)
    return (await warningsOn(context)).filter(({ operation }) => operation === 'InterpretHealth')
  }
  const [before] = await withReplicas('1')

  expect((await withReplicas('#obj.metadata.name'))[0]).toBe(before)
  expect(await withReplicas('obj.spec.pool and 2 or 1')).toHaveLength(2)
})
