import { expect, test } from 'vitest'
import { readSamples } from '../../karmada/inputs/samples.ts'
import { runScript } from '../../karmada/run.ts'
import { inspectCustomization } from '../inspect-customization.ts'
import { contextOf, crdOf } from '../testing/customizations.ts'
import { widget } from '../testing/scripts.ts'
import { firstSamples, generateInputs, sampleObject } from './generate.ts'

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

test('the inputs reach every line, and those that a sample runs are not sought again', async () => {
  const objects = [widget({ status: { lastError: 'boom' } })]
  const { inputs, missed } = await generateInputs(contextOf(branching, { objects }), 'InterpretHealth')

  expect(missed).toEqual([])
  expect(inputs[0]).toMatchObject({ name: 'the sample gadget', lines: expect.arrayContaining([4]) })
  expect(
    inputs
      .slice(1)
      .flatMap(({ lines }) => lines)
      .sort((a, b) => a - b),
  ).toEqual([5, 6, 7, 8, 10])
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
  const { findings, notChecked } = await inspectCustomization(contextOf(script, around))

  expect(findings.length + notChecked.length).toBeGreaterThan(0)
})
