import { interpret } from 'rulepad'
import { customization, documents, range, widget } from './inputs.mjs'
import { repeat } from './site.mjs'

const running = (body, observed = documents([widget(1)])) => ({
  customizations: customization('bench', { statusReflection: `function ReflectStatus(obj) ${body} end` }),
  operation: 'InterpretStatus',
  observed,
})

const aliasBomb = range(12).map((n) => `a${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}]`)

const requests = {
  'doubling a string': running('local s = "x" while true do s = s .. s end'),
  'filling a table': running('local t = {} while true do t[#t + 1] = { #t } end'),
  'printing for ever': running('while true do print(obj) end'),
  'quoting 64 MiB': running('local s = "\\1" for i = 1, 26 do s = s .. s end string.format("%q", s)'),
  'a backtracking pattern': running('local s = "a" for i = 1, 12 do s = s .. s end s:find("a*a*a*a*b")'),
  'a loop around pcall': running('while true do pcall(function() while true do end end) end'),
  'brackets in Lua': running(`return ${'{'.repeat(50_000)}`),
  'brackets in YAML': running('return {}', `a: ${'['.repeat(50_000)}`),
  'an alias bomb': running('return {}', ['a0: &a0 x', ...aliasBomb].join('\n')),
  'a 30 MB paste': running('return {}', 'a: b\n'.repeat(6_000_000)),
}

async function timeRefusal([name, request]) {
  const start = performance.now()
  const { error } = await interpret(request)
  const elapsed = performance.now() - start
  if (!error) throw new Error(`${name} gave no error`)
  if ((await interpret(running('return {}'))).error) throw new Error(`the run after ${name} failed`)
  return elapsed
}

export async function* runaways() {
  const cases = Object.entries(requests)
  const samples = await repeat(3, async () =>
    Math.max(...(await repeat(cases.length, (index) => timeRefusal(cases[index])))),
  )
  yield { name: `slowest of ${cases.length} runaway inputs to its error`, samples, unit: ' ms', target: 3000 }
}
