import { expect, test } from 'vitest'
import { toLua } from './data.ts'
import { libraryNames } from './names.ts'
import { run } from './testing/run.ts'
import { Vm } from './vm.ts'

test('a VM keeps its globals, and shares none with another', () => {
  const script = 'function F() n = (n or 0) + 1 string.seen = true return n end'
  const vm = new Vm()
  vm.run(script, 'F', [], 1)
  expect(vm.run(script, 'F', [], 1).values).toEqual([2])
  expect(run('return n == nil and ("").seen == nil').values).toEqual([true])
})

test('the sandbox has exactly the listed names', () => {
  for (const [library, { working, refused }] of Object.entries(libraryNames)) {
    const names = run(`F = nil return ${library}`)
      .values[0].entries()
      .map(([name]) => name)
    expect(names.sort()).toEqual([...working, ...refused].sort())
  }
})

test('a script does not reach JavaScript', () => {
  const probes = 'js window fengari _ENV obj.constructor obj.__proto__ ("").constructor'.split(' ')
  for (const probe of probes) expect(run(`return ${probe}`, {}, toLua({})).values).toEqual([undefined])
  expect(run('return require("js")').error.message).toContain('module js not found')
})

test('a library can be left out, with its methods', () => {
  const script =
    'function F() return string, math, type(table), (pcall(function() return ("a"):len() end)) end'
  expect(new Vm({}, { without: ['string', 'math'] }).run(script, 'F', [], 4).values).toEqual([
    undefined,
    undefined,
    'table',
    false,
  ])
})

test('a function may have more constants than an operand has room for', () => {
  const sums = Array.from({ length: 700 }, (_, index) => `n = n + ${index} t.last = "${index}"`).join('\n')
  expect(run(`local n, t = 0, {} ${sums} return n .. " " .. t.last`).values).toEqual(['244650 699'])
})

test('the clock can be frozen, and random numbers repeat', () => {
  expect(run('return os.date("%F %X")', { now: 1_700_000_000_999 }).values).toEqual(['2023-11-14 22:13:20'])
  expect(run('return math.random()').values).toEqual(run('return math.random()').values)
})

test("the line of the entry function's own return is reported", () => {
  const script =
    'function Helper()\nreturn 1\nend\nfunction F(early)\nif early then\nreturn Helper()\nend\nend'
  expect(new Vm().run(script, 'F', [true], 1).returnLine).toBe(6)
  expect(new Vm().run(script, 'F', [false], 1).returnLine).toBe(4)
})

test('reads of an input are reported with their lines, present or not', () => {
  const reads = []
  const obj = toLua({ list: [{ é: 1 }] }, { onRead: (path, line) => reads.push(`${line} ${path.join('.')}`) })
  run('for _, item in ipairs(obj.list) do\nlocal a = item["é"], obj.absent end', {}, obj)
  expect(reads).toEqual(['1 list', '1 list.0', '2 list.0.é', '2 absent'])
})

test('print gives its line, and tables both plain and spelled out', () => {
  const [printed] = run('local t = { 1, ["a b"] = "é" } t.self = t\nprint("t:", t, nil)').output
  expect(printed).toEqual({
    line: 2,
    text: expect.stringMatching(/^t:\ttable: 0x\w+\tnil$/),
    detailed: 't:\t{ 1, ["a b"] = "é", self = <cycle> }\tnil',
  })
})
