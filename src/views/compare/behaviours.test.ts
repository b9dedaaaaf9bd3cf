import { expect, test } from 'vitest'
import { compareOperation } from '../../inspect/compare/compare-operation.ts'
import { contextOf, crdOf } from '../../inspect/testing/customizations.ts'
import { builtInScripts } from '../../karmada/chain/built-in/scripts.ts'
import { exportDraft } from '../../karmada/customization/export.ts'
import { compare } from './request.ts'

const rules = (scripts) => exportDraft(contextOf(scripts).draft)
const health = (body, helpers = '') =>
  `${helpers}function InterpretHealth(obj)\n  local s = obj.status or {}\n  ${body}\nend\n`
const compared = (before, after, rest) => compare({ before: rules(before), after: rules(after), ...rest })
const changesOf = ({ differences }) =>
  differences.map(({ changes }) => changes.map(({ field, direction }) => `${field} ${direction}`).join())

test.each([
  ['s.phase == "A" or s.phase == "B"', '"B"', '"C"'],
  ['s.a == true or s.b == true', 's.b', 's.c'],
])('both directions show when `%s` changes', async (condition, from, to) => {
  const result = await compared(
    health(`return ${condition}`),
    health(`return ${condition.replace(from, to)}`),
  )

  expect(changesOf(result).sort()).toEqual(['healthy becomes false', 'healthy becomes true'])
  expect(result.operations[0].changedRows).toHaveLength(2)
})

test("the user's own sample comes first, and what is made up says so", async () => {
  const samples = 'apiVersion: example.io/v1\nkind: Widget\nmetadata: {name: web}\nstatus: {phase: C}'

  const { differences } = await compared(health('return s.phase == "B"'), health('return s.phase == "C"'), {
    samples,
  })

  expect(differences).toMatchObject([
    { isMadeUp: false, example: 'the sample web, shortened' },
    { isMadeUp: true, example: expect.stringContaining('made') },
  ])
})

test('each field of a status that changes is named, with its row', async () => {
  const before = `
    function AggregateStatus(obj, items)
      local ready, conditions = 0, {}
      for _, item in ipairs(items or {}) do
        local s = item.status or {}
        ready = ready + (s.ready or 0)
        if s.phase == "Failed" then conditions = {} end
      end
      obj.status = { ready = ready, conditions = conditions }
      return obj
    end`
  const after = before
    .replace('ready + ', '')
    .replace('conditions = {} end', 'conditions = { { type = "Failed" } } end')

  const result = await compared(before, after)

  expect(changesOf(result)).toEqual(['status.ready is lower', 'status.conditions[Failed] appears'])
  expect(result.operations[0].changedRows).toContainEqual({
    subject: 'status.ready',
    before: 'sum',
    after: 'last',
  })
})

test('moving a loop into a helper is no difference on objects that can exist', async () => {
  const text = { type: 'string' }
  const items = { type: 'object', required: ['type', 'status'], properties: { type: text, status: text } }
  const conditions = {
    type: 'array',
    items,
    'x-kubernetes-list-type': 'map',
    'x-kubernetes-list-map-keys': ['type'],
  }
  const crd = crdOf({ status: { type: 'object', properties: { conditions } } })
  const loop =
    'for _, c in ipairs(s.conditions or {}) do if c.type == "Ready" and c.status == "True" then return true end end return false'
  const helper =
    'local function find(all, wanted) for _, c in ipairs(all or {}) do if c.type:len() > 0 and c.type == wanted then return c end end end\n'

  const { operations } = await compared(
    health(loop),
    health('return (find(s.conditions, "Ready") or {}).status == "True"', helper),
    { crd },
  )

  expect(operations).toMatchObject([{ verdict: 'same' }])
})

test('a dropped `string.lower` is found', async () => {
  const result = await compared(
    health('return string.lower(s.phase or "") == "running"'),
    health('return (s.phase or "") == "running"'),
  )

  expect(changesOf(result)).toEqual(['healthy becomes false'])
})

test('a search that runs out of steps is no proof of sameness', async () => {
  const [before, after] = ['s.a == 1', '1 == s.a'].map((test) => [contextOf(health(`return ${test}`)).draft])
  const versions = { before, after, target: before[0].target, calls: [], objects: [], crd: '' }

  expect(await compareOperation(versions, 'InterpretHealth', 20_000)).toMatchObject({
    verdict: 'unknown',
    notChecked: [{ id: 'unfinished' }],
  })
})

test.each(['Deployment', 'Job', 'Service'])(
  'the starter for a %s does what the built-in rule does',
  { timeout: 60_000 },
  async (kind) => {
    const target = { apiVersion: { Deployment: 'apps/v1', Job: 'batch/v1', Service: 'v1' }[kind], kind }
    const after = [{ name: 'starter', target, scripts: builtInScripts[kind] }]

    for (const operation of Object.keys(builtInScripts[kind])) {
      const versions = { before: [], after, target, calls: [], objects: [], crd: '' }
      const { examples, inputs } = await compareOperation(versions, operation, 600_000)
      expect({ operation, changes: examples.map(({ changes }) => changes) }).toEqual({
        operation,
        changes: [],
      })
      expect(inputs).toBeGreaterThan(10)
    }
  },
)
