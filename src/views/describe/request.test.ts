import { expect, test } from 'vitest'
import { contextOf, crdOf } from '../../inspect/testing/customizations.ts'
import { runCases } from '../../karmada/cases/run.ts'
import { exportDraft } from '../../karmada/customization/export.ts'
import { interpret } from '../../karmada/interpret.ts'
import { casesFromRows } from './description.ts'
import { describe } from './request.ts'

const rules = (scripts, around) => exportDraft(contextOf(scripts, around).draft)
const health = (body) => `function InterpretHealth(obj)\n  ${body}\nend\n`
const tableOf = async (scripts, rest) =>
  (await describe({ customizations: rules(scripts), ...rest })).rows.map(
    ({ subject, does }) => `${subject}: ${does}`,
  )

test('each value of an enum has a row, and each row has an input that shows it', async () => {
  const phase = { type: 'string', enum: ['Lit', 'Failed', 'Melted'] }
  const crd = crdOf({ status: { type: 'object', properties: { phase } } })
  const customizations = rules(health('return obj.status.phase ~= "Failed"'))

  const { rows, notChecked } = await describe({ customizations, crd })

  expect(rows.map(({ subject, does }) => `${subject}: ${does}`)).toEqual([
    'status is absent: fails',
    'status.phase is "Lit": healthy',
    'status.phase is "Failed": unhealthy',
    'status.phase is "Melted": healthy',
    'status.phase has any other value: healthy',
    'otherwise: healthy',
  ])
  expect(notChecked).toEqual([])
  for (const { operation, input, does } of rows) {
    const { results } = await interpret({ customizations, operation, ...input })
    expect(results?.healthy).toBe({ healthy: true, unhealthy: false }[does])
  }
})

test('the rows follow the script through helpers, conditions and sums', async () => {
  const script = `
    local function has(status, wanted)
      for _, each in ipairs(status.conditions or {}) do
        if each.type == wanted then return each.status == "True" end
      end
      return false
    end
    function InterpretHealth(obj)
      if obj.spec.suspend == true then return true end
      local status = obj.status or {}
      if has(status, "Stalled") then return false end
      return (status.ready or 0) + (status.spare or 0) >= (obj.spec.replicas or 1)
    end`

  expect(await tableOf(script)).toEqual([
    'spec.suspend is true: healthy',
    'status.conditions[Stalled].status is "True": unhealthy',
    'status.ready + status.spare is less than spec.replicas: unhealthy',
    'otherwise: healthy',
  ])
})

test('what no plain condition explains is said', async () => {
  const customizations = rules(health('return obj.spec.size % 2 == 0'))

  const { rows, notChecked } = await describe({ customizations })

  expect(rows.map(({ subject }) => subject)).toContain('in some other cases')
  expect(notChecked).toMatchObject([{ id: 'not-classified', operation: 'InterpretHealth' }])
})

const aggregation = `
  function ReflectStatus(obj)
    local status = obj.status or {}
    status.url = nil
    return status
  end
  function AggregateStatus(obj, items)
    local out = { total = 0, kind = "fleet", allUp = true, anyHot = false, notes = {}, odd = 1, seen = os.date("!%Y") }
    for _, item in ipairs(items or {}) do
      local s = item.status or {}
      out.total = out.total + (s.count or 0)
      out.ready = s.ready
      out.host = out.host or s.host
      out.peak = math.max(out.peak or 0, s.peak or 0)
      if s.floor and (not out.floor or s.floor < out.floor) then out.floor = s.floor end
      out.allUp = out.allUp and s.allUp == true
      out.anyHot = out.anyHot or s.anyHot == true
      if out.phase ~= "Failed" and (s.phase == "Failed" or s.phase == "Running") then out.phase = s.phase end
      for _, note in ipairs(s.notes or {}) do table.insert(out.notes, note) end
      out.odd = out.odd * 2 + (s.odd or 0)
    end
    obj.status = out
    return obj
  end`

test('each field of the status gets the word for how it comes from the members', async () => {
  const samples = 'apiVersion: example.io/v1\nkind: Widget\nmetadata: {name: w}\nstatus: {url: x, extra: 1}'

  expect((await tableOf(aggregation, { samples })).sort()).toEqual(
    Object.entries({
      allUp: 'all',
      anyHot: 'any',
      extra: 'unchanged',
      floor: 'least',
      host: 'first',
      kind: 'constant',
      notes: 'merged',
      odd: 'other',
      peak: 'greatest',
      phase: 'worst',
      ready: 'last',
      seen: 'constant',
      total: 'sum',
      url: 'unchanged',
    }).map(([key, does]) => `status.${key}: ${does}`),
  )
})

const specScripts = `
  function Retain(desired, observed)
    if observed.spec.suspend ~= nil then desired.spec.suspend = observed.spec.suspend end
    return desired
  end
  function GetReplicas(obj)
    return obj.spec.size or 1, require("kube").accuratePodRequirements(obj.spec.template)
  end
  function ReviseReplica(obj, count)
    obj.spec.size = count
    return obj
  end
  function GetDependencies(obj)
    return { { apiVersion = "v1", kind = "Secret", name = obj.spec.tls.secretName } }
  end`

test('the fields that stay, count, request and refer are named', async () => {
  expect(await tableOf(specScripts)).toEqual([
    "spec.suspend: stays the member's",
    'count: from spec.size',
    'requests: from the pod in spec.template',
    'spec.size: takes the count',
    'spec.tls.secretName: names a Secret',
  ])
})

test.each([
  [
    'InterpretHealth',
    health('if obj.status == nil then\n    return false\n  end\n  return obj.status.phase == "Lit"'),
    'healthy when status.phase is "Lit"',
  ],
  ['AggregateStatus', aggregation, expect.stringMatching(/^status\.\w+: \w+, and \d+ more$/)],
])(
  'the rows of %s become a short suite that passes, also on another day',
  async (operation, script, name) => {
    const context = contextOf(script)

    const cases = await casesFromRows(context, operation)

    expect(cases.map((each) => each.name)).toContainEqual(name)
    expect(cases.length).toBeLessThan(8)
    const { verdicts } = runCases(cases, context.draft, undefined, undefined, true)
    expect(verdicts.map(({ status }) => status)).toEqual(cases.map(() => 'passed'))
  },
)

test("a Secret's values are in no example", async () => {
  const target = { apiVersion: 'v1', kind: 'Secret' }
  const customizations = rules(health('return #obj.data.key:reverse() == 8'), { target })
  const samples = 'apiVersion: v1\nkind: Secret\nmetadata: {name: s}\ndata: {key: aHVudGVy}'

  const result = await describe({ customizations, samples })

  expect(result.rows).not.toEqual([])
  expect(JSON.stringify(result)).not.toContain('aHVudGVy')
})

test.each([
  [undefined, '`customizations` must be'],
  [{ customizations: '' }, 'holds no'],
  [{ customizations: rules(health('return true')), samples: 'a: [' }, '`samples`: line 1'],
])('bad request %# is an error', async (request, words) => {
  expect(await describe(request)).toMatchObject({ rows: [], error: expect.stringContaining(words) })
})
