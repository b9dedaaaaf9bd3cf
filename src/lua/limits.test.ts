import { expect, test, vi } from 'vitest'
import { run } from './testing/run.ts'
import { Vm } from './vm.ts'

const long = 'local s = "a" for i = 1, 19 do s = s .. s end'

test.each([
  ['filling a table', 'local t = {}\nwhile true do t[#t + 1] = {} end'],
  ['a backtracking pattern', `${long}\nreturn s:find(".-.-.-b")`],
  ['a plain search', `${long}\nlocal half = s:sub(1, 1e5) return s:find(half .. "b" .. half, 1, true)`],
  ['a loop around pcall', '\nwhile true do pcall(function() while true do end end) end'],
  ['a loop in a handler', '\nwhile true do xpcall(error, function() while true do end end) end'],
  ['measuring an emptied list', 'local t = {} t[1e5] = 1 t[1e5] = nil\nwhile true do local n = #t end'],
])('%s ends at the deadline, on its line', (_, body) => {
  const { error } = run(body, { maxSteps: 50_000 })
  expect(error).toMatchObject({
    kind: 'deadline',
    message: '<string>:2: context deadline exceeded',
    line: 2,
  })
  expect(run('return 1').values).toEqual([1])
})

test('a pause of the process is no timeout, and a run always takes the same steps', () => {
  const body = 'local n = 0 for i = 1, 5000 do n = n + #("a" .. i):upper() end return n'
  const unpaused = run(body)
  let time = 0
  const clocks = [performance, Date].map((clock) =>
    vi.spyOn(clock, 'now').mockImplementation(() => (time += 5000)),
  )
  const paused = run(body)
  for (const clock of clocks) clock.mockRestore()
  expect(paused).toEqual({ ...unpaused, error: undefined })
})

test.each([
  's:upper()',
  's:reverse()',
  's:find("b", 1, true)',
  's:sub(2, 1e5)',
  'tonumber(s)',
  'pcall(error)',
])('the work of %s counts, so that a loop around it ends soon', (call) => {
  const stepsOf = (statement) => run(`${long} ${statement}`).steps
  expect(stepsOf(call) - stepsOf('s:len()')).toBeGreaterThan(300)
})

test.each([
  [
    'doubling a string',
    'local s = "x" while true do pcall(function() s = s .. s end) end',
    'string too long',
  ],
  ['keeping long strings', `${long} local t = {} while true do t[#t + 1] = s .. #t end`, 'not enough memory'],
  ['a huge list index', 'local t = {} t[67108863] = 1', 'not enough memory'],
  ['nested brackets', `return ${'('.repeat(50_000)}`, 'nested too deeply'],
  ['a long sum', `return 1${'+1'.repeat(5000)}`, 'chain too long'],
  ['a long power', `return 1${'^1'.repeat(20_000)}`, 'chain too long'],
  ['many branches', `if a then ${'elseif a then '.repeat(1000)} end`, 'chain too long'],
  ['many tokens', 'x=1 '.repeat(40_000), 'script too long'],
])('%s is refused', (_, body, cause) => {
  expect(run(body).error).toMatchObject({
    kind: 'limit',
    message: expect.stringContaining(cause),
    line: 1,
  })
  expect(run('return 1').values).toEqual([1])
})

test('a string that grows in a loop is not counted again and again', () => {
  const body = `${long} for i = 1, 2000 do s = s .. "x" end return #s`
  expect(run(body).values).toEqual([2 ** 19 + 2000])
})

test('a large constructor and a deep one are within the limits', () => {
  expect(run(`local a = 1 return #{ ${'a, '.repeat(900)} }`).values).toEqual([900])
  expect(run(`return #${'{'.repeat(150)}${'}'.repeat(150)}`).values).toEqual([1])
})

test('only the first mebibyte of output is kept', () => {
  const { output, outputCut, values } = run(`${long} for i = 1, 5 do print(s) end return 1`)
  expect({ outputCut, values }).toEqual({ outputCut: true, values: [1] })
  expect(output.map(({ text }) => `${text}\n`).join('')).toHaveLength(2 ** 20)
})

const doubled = (seed, times) => `local s = "${seed}" for i = 1, ${times} do s = s .. s end`

test.each([
  'string.format("%q", s)',
  'string.format("%x", s)',
  'string.format("%d", s)',
  'string.format("%9999999s", s)',
  'string.format("%.9999999s", s)',
  'tonumber(s)',
  's + 1',
  'math.floor(s)',
  'os.date(s)',
  'require(s)',
])('%s refuses to go through a string of over 2 MiB', (call) => {
  expect(run(`${doubled('\\1', 22)} return ${call}`).error).toMatchObject({
    kind: 'limit',
    message: expect.stringContaining('over 2 MiB'),
  })
})

test('a long string can still be measured, joined and passed through format', () => {
  expect(run(`${doubled('a', 22)} return #string.format("%s%.1s", s .. "b", s) - s:len()`).values).toEqual([
    2,
  ])
})

test.each([
  ['patterns', `${doubled('a', 15)} while true do t[#t + 1] = select(2, ("a"):gmatch(s)) end`],
  ['tables', 'while true do t = { t } end'],
  ['closures', 'while true do local f = t t = function() return f end end'],
  [
    'compared strings',
    `${doubled('a', 22)} while true do local f, a = t, s .. "x" s = a .. "y" t = a .. "z" == s or function() return f, a end end`,
  ],
])('%s count as memory', (_, body) => {
  // Most of the allowance goes first, and cheaply: the joined strings share their halves.
  const spent = `do ${doubled('a', 24)} for i = 1, 30 do _ = s end _ = nil end`
  expect(run(`${spent} local t = {} ${body}`).error.message).toContain('not enough memory')
})

test.each([
  ['a global', 'kept = kept or {} kept[#kept + 1] = s .. #kept'],
  ['a library', 'string[#string + 1] = s .. #string'],
  ['a closure', 'local earlier = Kept function Kept() return earlier, s end'],
])('what calls leave in %s is limited, and the VM goes on afresh', (_, body) => {
  const vm = new Vm()
  const script = `function F() ${doubled('a', 24)} ${body} end`
  const errors = Array.from({ length: 7 }, () => vm.run(script, 'F', [], 1).error)
  expect(errors.filter(Boolean)).toEqual([
    { kind: 'limit', message: expect.stringContaining('earlier calls left over 64 MiB') },
  ])
  expect(errors.at(-1)).toBeUndefined()
})

test('calls that leave nothing behind can go on for ever', () => {
  const vm = new Vm()
  const script = `function F() ${doubled('a', 24)} last = s end`
  for (let call = 0; call < 40; call++) expect(vm.run(script, 'F', [], 1).error).toBeUndefined()
})
