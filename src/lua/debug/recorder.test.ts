import { expect, test } from 'vitest'
import { readRequest } from '../../karmada/request.ts'
import { runScript } from '../../karmada/run.ts'
import { readCases, requestOf } from '../../karmada/testing/recorded.ts'
import { toLua } from '../data.ts'
import { answerOf } from '../testing/run.ts'
import { Vm } from '../vm.ts'
import { Moment } from './moment.ts'
import { maxSteps, Recorder } from './recorder.ts'
import { callStack, stepFrom } from './recording.ts'

function record(script, obj = undefined) {
  const observer = new Recorder()
  new Vm().run(script, 'F', [toLua(obj)], 1, { observer })
  return observer.finish()
}

const linesOf = ({ steps }) => steps.map(({ line }) => line)
const atEnd = (recording) => new Moment(recording, recording.steps.length - 1)
const spelled = (moment, rows) =>
  rows.map(({ key, value, was }) => `${key} ${moment.preview(value)}${was ? ` was ${was}` : ''}`)

const summing = `local unit = 10
local function scaled(n)
  return n * unit
end
function F(obj)
  local sums = { total = 0,
    name = obj.name }
  for _, item in ipairs(obj.items) do
    sums.total = sums.total + scaled(item.n)
  end
  return sums
end`
const input = { name: 'a', items: [{ n: 1, unread: true }, { n: 2 }] }

test('a run is a step for each statement, with the passes of its loops', () => {
  const recording = record(summing, input)
  expect(linesOf(recording)).toEqual([1, 2, 5, 6, 8, 9, 3, 8, 9, 3, 8, 11, 11])
  expect(recording.entry).toBe(3)
  expect(recording.steps[8].loops).toEqual([{ line: 8, pass: 2 }])
  expect(callStack(recording, 9).map((at) => recording.steps[at].name)).toEqual(['scaled', 'F'])
})

test('a step has the variables of its time, and what has just changed', () => {
  const recording = record(summing, input)
  const inner = new Moment(recording, 9)
  expect(spelled(inner, [...inner.variables(false), ...inner.variables(true)])).toEqual(['n 2', 'unit 10'])
  const outer = new Moment(recording, 7)
  const [, sums] = outer.variables(false)
  expect(spelled(outer, [sums, ...outer.changesIn(sums.value)])).toEqual([
    'sums { total = 10, name = "a" }',
    '.total 10 was 0',
  ])
})

test.each([
  [5, 1, 'into', 6],
  [5, 1, 'over', 7],
  [6, 1, 'out', 7],
  [7, -1, 'into', 6],
  [7, -1, 'over', 5],
  [9, -1, 'out', 8],
  [6, 1, 'breakpoint', 9],
  [9, -1, 'breakpoint', 6],
  [9, 1, 'breakpoint', 12],
  [0, -1, 'into', 0],
])('from step %i, going %i by %s leads to %i', (from, direction, stride, to) => {
  expect(stepFrom(record(summing, input), from, direction, stride, [3])).toBe(to)
})

test('a field of the result knows the line and the pass that last wrote it', () => {
  const recording = record(summing, input)
  expect(atEnd(recording).fields(recording.returned[0])).toMatchObject([
    { key: '.total', value: '30', by: { line: 9, step: 8 } },
    { key: '.name', by: { line: 7, step: 3 } },
  ])
})

test("the fields that were read are listed once, absent ones too, but not the script's own", () => {
  const { reads } = record('function F(o) o.own = 1\nreturn o.own, o.spec.a, o.spec.a, o.spec["b c"] end', {
    spec: { a: 1, z: 2 },
  })
  expect(reads.map(({ path, value, line }) => [path, value, line])).toEqual([
    ['o.spec.a', '1', 2],
    ['o.spec["b c"]', 'nil', 2],
  ])
})

test('lists that the library rearranges are followed', () => {
  const recording = record(
    'function F() local t = { 3, 1 }\ntable.insert(t, 1, 2)\ntable.sort(t)\ntable.remove(t, 1)\nreturn t end',
  )
  const lists = [2, 3, 4, 5].map((at) => new Moment(recording, at).preview(recording.returned[0]))
  expect(lists).toEqual(['{ 3, 1 }', '{ 2, 3, 1 }', '{ 1, 2, 3 }', '{ 2, 3 }'])
})

test('a failure is the last step, in the function that failed', () => {
  const recording = record(
    'local function one()\nreturn 1 end\nfunction F() local a = 5\nreturn one() + nil end',
  )
  expect(recording.returned).toBeUndefined()
  expect(recording.steps.at(-1)).toMatchObject({ line: 4, name: 'F', values: ['function', '5'] })
})

test('a tail call can be stepped over', () => {
  const recording = record('local function g()\nreturn 1 end\nfunction F()\nreturn g() end')
  expect(recording.steps.map(({ line, depth }) => [line, depth]).slice(2)).toEqual([
    [4, 0],
    [2, 1],
    [4, 0],
  ])
})

test('a long run is cut, says so, and still ends with the values at its failure', () => {
  const recording = record('function F() local t = {} for i = 1, 20000 do t.n = i end\nerror("late") end')
  const end = atEnd(recording)
  expect(recording).toMatchObject({ cut: true, steps: { length: maxSteps + 1 } })
  expect(spelled(end, end.variables(false))).toEqual(['t { n = 20000 }'])
  expect(recording.steps.at(-1).line).toBe(2)
})

const casesIn = (path) => readCases(new URL(path, import.meta.url))
/** These would take a second each. */
const isEndless = ({ expect }) => /deadline/.test(expect.error)
const masked = (outcome) => JSON.stringify(outcome).replace(/0x[0-9a-f]{8,}/g, '0x0')

test('a recorded run gives the same answer as a plain one, in every recorded case', () => {
  for (const { script } of casesIn('../recorded/corners.jsonl')) {
    expect(answerOf(script, { observer: new Recorder() }), script).toBe(answerOf(script))
  }
  const files = [
    '../recorded/lua.jsonl',
    '../../karmada/recorded/kube.jsonl',
    '../../karmada/recorded/operations.jsonl',
  ]
  let compared = 0
  for (const recorded of files.flatMap(casesIn)) {
    const { operation, customizations = [], args } = readRequest(requestOf(recorded))
    for (const script of customizations.flatMap(({ scripts }) => scripts[operation] ?? [])) {
      const outcomeOf = (observer) => {
        const limits = { now: 0, maxSteps: isEndless(recorded) ? 5000 : Infinity }
        const { results, error, output } = runScript(operation, script, args, { ...limits, observer })
        observer?.finish()
        return masked([results, error?.timedOut ?? error, output])
      }
      expect(outcomeOf(new Recorder()), recorded.name).toBe(outcomeOf())
      compared++
    }
  }
  expect(compared).toBeGreaterThan(780)
})
