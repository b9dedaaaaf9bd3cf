import { expect, test } from 'vitest'
import { runScript } from '../karmada/run.ts'
import { explainFailure } from './explain-failure.ts'

/** Stops the script at forty different moments. */
function explanations(script: string) {
  const found = Array.from({ length: 40 }, (_, index) => {
    const { error } = runScript('InterpretHealth', script, { observed: {} }, { maxSteps: 5000 + 37 * index })
    if (!error?.timedOut) throw new Error('The script ended.')
    const { range, message } = explainFailure(script, error)
    return `${range?.start.line} ${message}`
  })
  return [...new Set(found)]
}

test('an endless loop is reported on its own line, wherever the deadline strikes', () => {
  const script = `local function double(n)
  local twice = n * 2
  return twice
end
function InterpretHealth(obj)
  local i, sum = 1, 0
  while i < 10 do
    for j = 1, 3 do
      sum = sum + double(j)
    end
  end
end`
  expect(explanations(script)).toEqual([
    expect.stringMatching(/^7 <string>:7: context deadline exceeded\n.*its condition/),
  ])
})

test('an endless loop inside a loop that counts is the one that is named', () => {
  const script =
    'function InterpretHealth()\n  for i = 1, 3 do\n    repeat\n      local a = i\n    until false\n  end\nend'
  expect(explanations(script)).toEqual([expect.stringMatching(/^3 /)])
})

test('without a loop, the hint speaks of recursion', () => {
  const script = 'function InterpretHealth(obj) return InterpretHealth(obj) end'
  expect(explanations(script)).toEqual([expect.stringContaining('calling itself')])
})
