import { expect, test } from 'vitest'
import { validate } from '../../crd/testing/server.ts'
import { readSamples } from '../../karmada/inputs/samples.ts'
import { runScript } from '../../karmada/run.ts'
import { examine } from '../examine.ts'
import { contextOf, crdOf } from '../testing/customizations.ts'
import { widget } from '../testing/scripts.ts'
import { explore } from './explore.ts'
import { loadSubject } from './subject.ts'
import { firstSamples, sampleObject } from './suggest.ts'

const explored = async (context, operation) => explore(await loadSubject(context), operation)

test('fields are typed by their use, and take the constants that they meet', async () => {
  const { spec } = await sampleObject(
    contextOf(`
      local kube = require("kube")
      local SIZES = { small = 1, large = 4 }
      function GetReplicas(obj)
        local spec, count = obj.spec, SIZES[obj.spec.size] * obj.spec.factor
        for _, zone in ipairs(spec.zones) do count = count + #zone.id:lower() end
        for name, weight in pairs(spec.weights) do count = count + weight + #name end
        if spec.spare == true and spec.source:find("^s3://%w+") then count = count + 1 end
        return count, kube.accuratePodRequirements(spec.pod)
      end`),
  )

  expect(spec).toMatchObject({
    size: 'small',
    factor: 3,
    zones: [{ id: 'my-id' }, { id: 'my-id-2' }],
    weights: { alpha: 3, beta: 4 },
    spare: true,
    source: 's3://a',
    pod: { spec: { containers: [{ resources: { requests: { cpu: '500m' } } }] } },
  })
})

test('the CRD adds what it requires, and has the last word on types and values', async () => {
  const properties = {
    tier: { type: 'string', enum: ['gold'] },
    class: { type: 'string', pattern: '^[A-Z]' },
    size: { type: 'integer', minimum: 10 },
  }
  const crd = crdOf({ spec: { type: 'object', required: ['class', 'size'], properties } })
  const script =
    'function GetReplicas(obj)\n  return (obj.spec.tier == "tin" or obj.spec.unknown) and 1 or 2\nend'

  expect((await sampleObject(contextOf(script, { crd }))).spec).toEqual({
    class: 'Example',
    size: 10,
    tier: 'gold',
  })
})

const branching = `
  function InterpretHealth(obj)
    local status = obj.status or {}
    if status.lastError ~= nil then
      return false
    elseif (status.lag or 0) > 30 then
      return false
    elseif (status.lag or 0) < 10 then
      return false
    end
    return status.mode == "Lit"
  end`

test("the inputs reach every line, and the user's own come first", async () => {
  const objects = [widget({ status: { lastError: 'boom' } })]
  const { distinct, missed, isWhole } = await explored(contextOf(branching, { objects }), 'InterpretHealth')

  expect({ missed, isWhole }).toEqual({ missed: [], isWhole: true })
  expect(distinct[0]).toMatchObject({ name: 'the sample gadget', origin: 'sample' })
})

test('a failure behind a branch is found, and named by the changes that it needs', async () => {
  const script = `
    function InterpretHealth(obj)
      local status = obj.status or {}
      local lag, spare = status.lag, status.spare
      if status.mode == "Ready" then return spare ~= 0 end
      if status.mode == "Failed" then return lag < 5 end
      return false
    end`
  const { distinct } = await explored(contextOf(script), 'InterpretHealth')

  expect(distinct.filter(({ run }) => run.error).map(({ name }) => name)).toEqual([
    'an object with status.mode at "Failed" and without status.lag',
  ])
})

test('an item has only what ReflectStatus can give', async () => {
  const scripts = `
    function ReflectStatus(obj)
      return { up = (obj.status or {}).ready or 0 }
    end
    function AggregateStatus(obj, items)
      obj.status = { up = 0 }
      for _, item in ipairs(items or {}) do
        if item.status then obj.status.up = obj.status.up + item.status.up end
      end
      return obj
    end`
  const { trials } = await explored(contextOf(scripts), 'AggregateStatus')

  expect(trials.flatMap(({ args }) => args.items ?? []).map(({ status }) => status)).toContainEqual({ up: 0 })
  expect(trials.filter(({ run }) => run.error)).toEqual([])
})

test('every object that is tried is valid under the CRD', async () => {
  const text = { type: 'string' }
  const condition = { type: 'object', required: ['type', 'status'], properties: { type: text, status: text } }
  const keyed = { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['type'] }
  const crd = crdOf(
    {
      spec: {
        type: 'object',
        required: ['size'],
        properties: { size: { type: 'integer', minimum: 2, maximum: 4 } },
      },
      status: {
        type: 'object',
        properties: {
          phase: { type: 'string', enum: ['Lit', 'Out'] },
          conditions: { type: 'array', items: condition, ...keyed },
        },
      },
    },
    {},
  )
  const script = `
    function InterpretHealth(obj)
      for _, each in ipairs(obj.status.conditions or {}) do
        if each.type == "Ready" and each.status ~= "True" then return false end
      end
      return obj.spec.size > 0 and obj.status.phase ~= "Melted"
    end`
  const { trials } = await explored(contextOf(script, { crd }), 'InterpretHealth')

  expect(trials.length).toBeGreaterThan(20)
  for (const { name, args } of trials) {
    const { errors } = await validate({ crd, object: JSON.stringify(args.observed) })
    expect(errors, name).toBeUndefined()
  }
})

test('a first sample is healthy by the script itself', async () => {
  const context = contextOf(branching)
  const { args, problems } = readSamples('InterpretHealth', await firstSamples(context))

  expect(problems).toEqual([])
  expect(runScript('InterpretHealth', context.draft.scripts.InterpretHealth, args).results).toEqual({
    healthy: true,
  })
})

const lists = (depth) =>
  depth > 0 ? { type: 'array', minItems: 10, items: lists(depth - 1) } : { type: 'string' }

test.each([
  ['a text that doubles', 'local s = "ab" for i = 1, 60 do s = s .. s end'],
  ['loops within loops', `${'for i = 1, 60 do '.repeat(6)}${'end '.repeat(6)}`],
  [
    'a CRD of lists within lists',
    '',
    { crd: crdOf({ spec: { type: 'object', required: ['all'], properties: { all: lists(12) } } }) },
  ],
  [
    'maps where texts belong',
    '',
    {
      objects: [
        widget({
          metadata: { name: { toString: 1 } },
          status: { conditions: [{ type: { toString: 1 } }, {}] },
        }),
      ],
    },
  ],
])('%s cannot stall or crash the walk', async (_, code, around) => {
  const script = `function InterpretHealth(obj)\n  if obj.spec.flag:reverse() == "on" then ${code} end\n  return obj.status.conditions[1].status == "True"\nend`
  const { findings, notChecked } = await examine(contextOf(script, around))

  expect(findings.length + notChecked.length).toBeGreaterThan(0)
})
