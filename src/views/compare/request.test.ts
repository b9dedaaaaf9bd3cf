import { expect, test } from 'vitest'
import { widgetCrd } from '../../crd/testing/widget.ts'
import { exportDraft } from '../../karmada/customization/export.ts'
import { draftOf } from '../../karmada/customization/testing/drafts.ts'
import { interpret } from '../../karmada/interpret.ts'
import { compare } from './request.ts'

const rules = (scripts, target) => exportDraft(draftOf('widget', scripts, target))
const health = (body) => rules({ InterpretHealth: `function InterpretHealth(obj)\n${body}\nend\n` })
const ready = `if obj.status == nil or obj.status.ready == nil then return false end
return obj.status.ready >= (obj.spec.replicas or 1) and obj.status.phase == "Running"`
const sum = rules({
  AggregateStatus: `function AggregateStatus(obj, items)
  local total, most = 0, 0
  for _, item in ipairs(items or {}) do
    local count = item.status and item.status.ready or 0
    total = total + count
    if count > most then most = count end
  end
  obj.status = { ready = total, most = most }
  return obj
end`,
})

test.each([
  [health(ready), '>=', '=='],
  [health(ready), 'or 1', 'or 0'],
  [health(ready), 'nil or', 'nil and'],
  [health(ready), '"Running"', '"Running" and not obj.spec.paused'],
  [sum, 'total + count', 'count + count'],
  [sum, 'if count > most then most = count end', 'most = count'],
  [sum, 'items or {}', 'items'],
  [
    rules({ InterpretStatus: 'function ReflectStatus(obj) return obj.status or {} end' }),
    'obj.status or {}',
    '{ a = (obj.status or {}).a }',
  ],
])('change %# is found with no case, and its input shows it', async (before, from, to) => {
  const after = before.replace(from, to)

  const [{ operation, input, ...shown }] = (await compare({ before, after })).differences

  const answers = await Promise.all(
    [before, after].map((customizations) => interpret({ customizations, operation, ...input })),
  )
  expect(answers.map(({ results }) => results)).toEqual([shown.before.results, shown.after.results])
  expect(answers[0].results).not.toEqual(answers[1].results)
})

test('a large sample is cut down to what the difference needs', async () => {
  const samples = `apiVersion: example.io/v1
kind: Widget
metadata: {name: w, labels: {a: b}}
spec: {ports: [${Array.from({ length: 2000 }, (_, port) => port)}], image: x}
status: {phase: Running}`
  const seeking = (port) =>
    health(`for _, p in ipairs(obj.spec.ports) do if p * 2 == ${port} then return true end end return false`)

  const { differences } = await compare({ before: seeking(1554), after: seeking(-1), samples })

  expect(differences).toMatchObject([
    { before: { results: { healthy: true } }, after: { results: { healthy: false } } },
  ])
  expect(differences[0].input).toEqual({
    observed: 'apiVersion: example.io/v1\nkind: Widget\nmetadata:\n  name: w\nspec:\n  ports:\n    - 777\n',
  })
})

test('a rewrite that means the same has no difference, and the verdict says what it covered', async () => {
  const after = health(`local status = obj.status or {}
if status.ready == nil then return false end
local wanted = obj.spec.replicas or 1
return not (status.ready < wanted or status.phase ~= 'Running')`)

  const { differences, operations, notChecked } = await compare({ before: health(ready), after })

  expect([differences, notChecked]).toEqual([[], []])
  expect(operations).toMatchObject([{ verdict: 'same', coverage: { after: { lines: 5, ran: 5 } } }])
  expect(operations[0].inputs).toBeGreaterThan(50)
})

test('what Karmada takes for the same is no difference', async () => {
  const asking = (memory, names) =>
    rules({
      InterpretReplica: `function GetReplicas() return 1, { resourceRequest = { memory = "${memory}" } } end`,
      InterpretDependency: `function GetDependencies() return { ${names.map((name) => `{ apiVersion = "v1", kind = "Secret", name = "${name}" }`)} } end`,
    })

  const { operations } = await compare({
    before: asking('1Gi', ['a', 'b']),
    after: asking('1073741824', ['b', 'a']),
  })

  expect(operations.map(({ verdict }) => verdict)).toEqual(['same', 'same'])
})

test('a field that the CRD requires is never left out', async () => {
  const versions = { before: health('return (obj.size or 0) > 1'), after: health('return obj.size > 1') }
  const schema = { type: 'object', required: ['size'], properties: { size: { type: 'integer' } } }
  const crd = widgetCrd({}, { schema: { openAPIV3Schema: schema } })

  expect((await compare(versions)).differences).toHaveLength(1)
  expect((await compare({ ...versions, crd })).differences).toEqual([])
})

test('a script on one side only is compared with what Karmada does without it', async () => {
  const added = async (script, target) =>
    compare({ before: '', after: rules({ InterpretHealth: script }, target) })
  const [no, yes] = [false, true].map((answer) => `function InterpretHealth() return ${answer} end`)

  expect((await added(no)).differences).toMatchObject([
    { before: { source: 'default', results: { healthy: true } } },
  ])
  expect((await added(yes)).operations).toMatchObject([{ verdict: 'same' }])
  expect((await added(yes, { apiVersion: 'apps/v1', kind: 'Deployment' })).differences).toMatchObject([
    { before: { source: 'built-in', results: { healthy: false } } },
  ])
  expect((await added(yes, { apiVersion: 'kyverno.io/v1', kind: 'Policy' })).notChecked).toMatchObject([
    { id: 'not-imported' },
  ])
})

test.each([
  ['no-answer', 'error("a")', 'error("b")'],
  [
    'change-not-run',
    'if #obj.kind == 99 then\nreturn false\nend return true',
    'if #obj.kind == 99 then\nreturn 1 > 0\nend return true',
  ],
])('%s is said, and not taken for no difference', async (id, before, after) => {
  const { differences, notChecked } = await compare({ before: health(before), after: health(after) })

  expect(differences).toEqual([])
  expect(notChecked[0]).toMatchObject({ id, operation: 'InterpretHealth' })
})

test('a function that only an old release has is not taken for a failure', async () => {
  const versions = { before: health('return true'), after: health('return string.rep("a", 2) == "aa"') }

  expect((await compare(versions)).operations).toMatchObject([{ verdict: 'differs' }])
  expect((await compare({ ...versions, release: '1.12' })).operations).toMatchObject([{ verdict: 'unknown' }])
})

test.each([
  [undefined, '`before` must be'],
  [{ before: '', after: 'kind: Secret' }, 'Neither'],
  [{ before: sum, after: 'a: [' }, '`after`: line 1'],
  [{ before: sum, after: sum, cases: 'name: x' }, '`cases`: line 1'],
  [{ before: sum, after: sum, release: 1 }, 'release'],
])('bad request %# is an error', async (request, words) => {
  expect(await compare(request)).toMatchObject({ differences: [], error: expect.stringContaining(words) })
})
