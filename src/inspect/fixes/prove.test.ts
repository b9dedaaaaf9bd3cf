import fc from 'fast-check'
import { expect, test } from 'vitest'
import { runScript } from '../../karmada/run.ts'
import { rangeAt } from '../../lua/syntax/positions.ts'
import { applyEdits } from '../../text/edits.ts'
import { examine } from '../examine.ts'
import { loadSubject } from '../search/subject.ts'
import { contextOf } from '../testing/customizations.ts'
import { widget } from '../testing/scripts.ts'
import { proveFix } from './prove.ts'

/** The script after each fix that is offered for it. */
async function fixedVersions(text, around) {
  const context = contextOf(text, around)
  const { findings } = await examine(context)
  return findings.flatMap(({ id, operation, fix }) => {
    const script = context.draft.scripts[operation]
    return fix ? { id, operation, script, fixed: applyEdits(script, fix.edits) } : []
  })
}

const answerOf = (operation, script, parts) =>
  runScript(operation, script, { observed: widget(parts) }).results
const health = (body) => `function InterpretHealth(obj)\n  ${body}\nend\n`

test.each([
  ['if obj.spec.suspend then return true end\n  return obj.status.phase == "Running"', { suspend: true }],
  ['return obj.spec.replicas == 0 or obj.status.ready == obj.spec.replicas', { replicas: 0 }],
])('the guard for a missing status leaves the early answer of `%s`', async (body, spec) => {
  const [{ fixed }] = await fixedVersions(health(body))

  expect(answerOf('InterpretHealth', fixed, { spec })).toEqual({ healthy: true })
  expect(answerOf('InterpretHealth', fixed, { spec: { replicas: 2 } })).toEqual({ healthy: false })
})

test('the fix for a quantity keeps a fraction exact, however it is spelled', async () => {
  const [{ fixed }] = await fixedVersions(`
    function GetReplicas(obj)
      local cpu = math.max(obj.spec.head.cpu, obj.spec.worker.cpu)
      return 1, { resourceRequest = { cpu = cpu } }
    end`)

  for (const cpu of [0.7, '0.7', '700m']) {
    const { requires } = answerOf('InterpretReplica', fixed, {
      spec: { head: { cpu }, worker: { cpu: 0.1 } },
    })
    expect(requires.resourceRequest.cpu).toBe('700m')
  }
})

test("no fix lets one local's value spill into the next", async () => {
  const versions = await fixedVersions(`
    function ReflectStatus(obj)
      local ready = 0
      ready = obj.status and obj.status.ready
      local reason
      return { ready = ready, reason = reason }
    end`)

  expect(versions.map(({ fixed }) => answerOf('InterpretStatus', fixed, { status: { ready: 2 } }))).toEqual(
    versions.map(() => ({ status: { ready: 2 } })),
  )
})

test('a fix goes on until the script answers for the input that provoked it', async () => {
  const [{ fixed }] = await fixedVersions(`
    function ReflectStatus(obj)
      return { total = obj.status.ready + obj.status.failed }
    end`)

  expect(answerOf('InterpretStatus', fixed, {})).toEqual({ status: { total: 0 } })
})

async function isProved(body, from, to, fault, around) {
  const context = contextOf(health(body), around)
  const script = context.draft.scripts.InterpretHealth
  const start = script.indexOf(from)
  const fix = { title: '', edits: [{ range: rangeAt(script, start, start + from.length), text: to }] }
  return proveFix(await loadSubject(context), 'InterpretHealth', [fix], fault) === fix
}

test.each([
  [true, 'only cures', 'return obj.spec.size > 2', 'obj.spec.size', '(obj.spec.size or 0)'],
  [false, 'moves a boundary', 'return obj.spec.size > 2', '>', '>='],
  [false, 'does not compile', 'return obj.spec.size > 2', '>', '=>'],
  [false, 'brings a failure', 'return (obj.status or {}).up == 1', '(obj.status or {})', 'obj.status'],
  [false, 'reads a new field', 'return obj.spec.size > 2', '2', '2 and not obj.spec.paused'],
  [false, 'swallows a deliberate error', 'return obj.spec.up or error("down")', 'error("down")', 'false'],
])('it is %s that an edit passes which %s', async (passes, _, body, from, to) => {
  expect(await isProved(body, from, to)).toBe(passes)
})

test('an edit must cure the provoking input, and may not break a case that passes', async () => {
  const [body, args] = ['return obj.status.lag < 5', { observed: widget({ status: { lag: 4 } }) }]
  const calls = [
    { operation: 'InterpretHealth', args, samples: { observed: 'x' }, expected: 'healthy: true' },
  ]
  const anything = { shows: () => true }

  expect(
    await isProved(body, 'obj.status', '(obj.status or {})', { input: { args: { observed: widget({}) } } }),
  ).toBe(false)
  expect(await isProved(body, '5', '3', anything)).toBe(true)
  expect(await isProved(body, '5', '3', anything, { calls })).toBe(false)
})

const atom = fc.constantFrom(
  'obj.spec.suspend',
  'obj.spec.replicas == 0',
  'obj.spec.replicas > 1',
  'obj.status == nil',
  'obj.status.phase == "Running"',
  'obj.status.phase ~= "Failed"',
  'obj.status.ready >= obj.spec.replicas',
  'obj.status.ready + 1 > 2',
  '#obj.status.nodes > 0',
  'isUp(obj)',
)
const condition = fc.oneof(
  atom,
  fc
    .tuple(atom, fc.constantFrom('and', 'or', 'and not'), atom)
    .map(([a, joint, b]) => `${a} ${joint} (${b})`),
)
const exits = (results) =>
  fc
    .array(fc.tuple(condition, fc.constantFrom(...results)), { maxLength: 2 })
    .map((all) => all.map(([test, result]) => `if ${test} then return ${result} end\n  `).join(''))
const value = fc.constantFrom(
  'obj.status.ready',
  'obj.status.ready + obj.spec.replicas',
  '"is " .. obj.status.phase',
  '#obj.status.nodes',
  'obj.status and obj.status.ready',
)
const scripts = fc
  .oneof(
    fc
      .tuple(exits(['true', 'false']), condition)
      .map(([early, last]) => health(`${early}return ${last} or false`)),
    fc
      .tuple(exits(['{}', '{ idle = true }']), value, value)
      .map(
        ([early, a, b]) =>
          `function ReflectStatus(obj)\n  ${early}local a = ${a}\n  local b\n  return { a = a, b = b, c = ${b} }\nend\n`,
      ),
  )
  .map((entry) => `local function isUp(obj) return obj.status.ready > 0 end\n${entry}`)

/** Every combination of these, so that the check owes nothing to the search that proved the fix. */
const combinations = (choices) =>
  Object.entries(choices).reduce(
    (all, [key, values]) =>
      all.flatMap((each) => values.map((value) => (value === undefined ? each : { ...each, [key]: value }))),
    [{}],
  )
const objects = combinations({
  spec: combinations({ suspend: [undefined, true], replicas: [undefined, 0, 2] }),
  status: [
    undefined,
    ...combinations({
      phase: [undefined, 'Running', 'Failed'],
      ready: [undefined, 0, 2],
      nodes: [undefined, ['a']],
    }),
  ],
})

test('no fix that is offered for a generated script changes an answer that was not the fault', {
  timeout: 120_000,
}, async () => {
  let count = 0
  const property = fc.asyncProperty(scripts, async (text) => {
    for (const { id, operation, script, fixed } of await fixedVersions(text)) {
      count++
      for (const parts of objects) {
        const before = answerOf(operation, script, parts)
        // To be healthy before there is a status is itself a fault, unless only a suspended or idle object is.
        const isFault =
          id === 'status-missing' &&
          Object.keys(parts.status ?? {}).length === 0 &&
          [{}, { replicas: 2 }].some((spec) => answerOf(operation, script, { ...parts, spec })?.healthy)
        if (before && !isFault)
          expect(answerOf(operation, fixed, parts), `${fixed}${JSON.stringify(parts)}`).toEqual(before)
      }
    }
  })
  await fc.assert(property, {
    seed: 25,
    numRuns: 30,
    endOnFailure: true,
  })

  expect(count).toBeGreaterThan(30)
})
